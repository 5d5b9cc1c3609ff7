version: 1
text: 3-calculus.md

exercises:
  4.1:
    confirm:
      - quote: '\frac{1}{12}'
        equals: '\int_0^1x(1-x)^2\,dx'

  4.2:
    problem:
      en: A ball falls 10 metres, and each bounce is three fifths as high as the last. How far does it travel?
      zh: 球从 10 米高处落下，每次弹起的高度是上一次的五分之三。求它经过的总路程。
    errata:
      - quote: '10 + 20 \cdot \frac{1}{1 - \frac{3}{5}}'
        equals: '10+2\sum_{k=1}^{\infty}10\left(\frac35\right)^k'
        correction: '10 + 20 \cdot \frac{\frac{3}{5}}{1 - \frac{3}{5}}'
        kind: step
        why:
          en: The series starts at $k=1$, so its first term is $\frac35$ and not 1.
          zh: 级数从 $k=1$ 开始，首项是 $\frac35$ 而不是 1。
      - quote: '60'
        equals: '\sum_{k=0}^{\infty}10\left(\frac35\right)^k+\sum_{k=1}^{\infty}10\left(\frac35\right)^k'
        correction: '40'
        kind: result
        why:
          en: The slip above is carried into the total. The falls add up to 25 metres and the rises to 15.
          zh: 上一步的错误带进了结果。下落共 25 米，上升共 15 米。

  4.3:
    confirm:
      - quote: '\begin{pmatrix} 3 & -1 \\ -5 & 2 \end{pmatrix}'
        holds: '\begin{pmatrix}2&1\\5&3\end{pmatrix}\square=\begin{pmatrix}1&0\\0&1\end{pmatrix}'
