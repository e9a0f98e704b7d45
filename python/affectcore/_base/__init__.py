"""What every layer shares: checks, atomic files, threads, iterators, algebra and colours."""
