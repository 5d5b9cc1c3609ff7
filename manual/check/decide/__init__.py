"""The verdict on one relation."""
