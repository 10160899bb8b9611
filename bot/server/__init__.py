"""`dmdesk serve`: the HTTP routes and the threads behind them."""
