"""Terms at seeded points, in exact or ball arithmetic."""
