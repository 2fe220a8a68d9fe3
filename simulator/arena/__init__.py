"""Plays the computer's levels against each other."""
