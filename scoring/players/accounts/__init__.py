"""Signing up, logging in, and passwords. The work is done by Django's own views."""
