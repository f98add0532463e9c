"""Reads a Multiattack: its prose is reworded, written in code, parsed as lists of attacks, and made into routines."""
