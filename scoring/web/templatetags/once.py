from uuid import uuid4

from django import template
from django.utils.html import format_html

from scoring.web.decorators import FIELD

register = template.Library()


@register.simple_tag
def form_id() -> str:
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, uuid4())
