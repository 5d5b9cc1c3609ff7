"""Time whole `manual` processes beside their peers. Run it with `make bench`."""
