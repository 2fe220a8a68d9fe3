"""Importing the exports of SoL, the tournament manager."""
