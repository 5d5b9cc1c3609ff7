"""Check worked solutions and set them as an annotated manual."""
