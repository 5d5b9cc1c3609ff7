# Notes correct a text without changing it. `manual check` verifies them too.
version: 1
text: chapter-1.md
exercises:
  1.3:
    errata:
      - quote: '\frac{d}{dx} \left( x e^{2x} \right) = e^{2x} + x e^{2x}'
        correction: '\frac{d}{dx} \left( x e^{2x} \right) = e^{2x} + 2x e^{2x}'
        kind: result
        why:
          en: The chain rule brings down a factor of 2 from the exponent.
