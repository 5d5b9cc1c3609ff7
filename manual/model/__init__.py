"""The frozen types at which the stages meet. They import nothing else of ours."""
