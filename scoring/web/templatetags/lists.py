from django import template

from scoring.laws.words import listed

register = template.Library()
register.filter(listed)
