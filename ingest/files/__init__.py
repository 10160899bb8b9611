"""Spreadsheets and text files, to cells. Histories and lists both come in them."""
