"""What a reading takes and gives, whichever back end makes it."""
