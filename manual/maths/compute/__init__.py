"""What an answer is tested against: exact derivatives, roots, coefficients and convergence, built on the evaluator."""
