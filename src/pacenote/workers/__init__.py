"""Heavy work in other processes: a server's jobs, and a simulation's batches."""
