"""Archives, spreadsheets and fetched threads, to messages."""
