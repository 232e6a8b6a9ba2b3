"""The pages and the JSON interface. Each module here that defines `blueprint` is served."""
