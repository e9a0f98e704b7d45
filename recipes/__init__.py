"""Scripts that rebuild what the package ships. Run them with `python -m recipes.NAME`."""
