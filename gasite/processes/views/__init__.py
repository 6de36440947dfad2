"""The pages and addresses of processes, one module for each kind."""
