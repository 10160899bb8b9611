"""Scoring a reader: SQuAD's measures, tables, calibration, intervals and plots."""
