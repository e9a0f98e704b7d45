"""Tables of results: their columns, their records, and reading and writing them."""
