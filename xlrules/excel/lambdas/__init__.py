"""The cell functions as named LAMBDAs, printed from their records and rule trees."""
