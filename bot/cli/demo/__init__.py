"""`dmdesk demo`: the Lumora benchmark brand, in a home that is thrown away afterwards."""
