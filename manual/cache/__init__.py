"""Results of slow work, kept between runs."""
