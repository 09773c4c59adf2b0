// An empty Node start.
