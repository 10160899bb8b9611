"""Messages to passages: exchanges without templates or personal data."""
