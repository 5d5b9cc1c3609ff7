"""From a formula as it is written to an obligation, once for each way of reading it."""
