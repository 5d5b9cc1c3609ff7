version: 1
text: 1-models.txt

exercises:
  1-1:
    problem:
      en: Find the mean and the variance of the three daily sales $x$.
      zh: 求三天销量 $x$ 的均值和方差。
    let: 'x=(12,15,21)'
    confirm:
      - quote: '\frac{12+15+21}{3}=16'
        equals: '\frac13\sum_{i=1}^3x_i'
      - quote: '\frac{16+1+25}{3}=14'
        equals: '\frac13\sum_{i=1}^3x_i^2-\left(\frac13\sum_{i=1}^3x_i\right)^2'

  1-2:
    problem:
      en: Minimise a squared error, with a penalty that pulls the parameters towards $\mathbf{u}$.
      zh: 求带惩罚项的平方误差的最小点，惩罚项把参数拉向 $\mathbf{u}$。
    symbols:
      A: matrix N x D
      \mathbf{w}: vector D
      \mathbf{u}: vector D
      \mathbf{b}: vector N
      \mu: positive
    confirm:
      - quote: '\mathbb{w}=(A^TA+\mu I)^{-1}(A^T\mathbb{b}+\mu\mathbb{u})'
        implies: '\frac{\partial}{\partial\mathbf{w}}\left(\frac12\|A\mathbf{w}-\mathbf{b}\|^2+\frac\mu2\|\mathbf{w}-\mathbf{u}\|^2\right)=0'

  1-3:
    problem:
      en: Differentiate $xe^{-x^2}$.
      zh: 求 $xe^{-x^2}$ 的导数。
    errata:
      - quote: '(1-2x)e^{-x^2}'
        equals: '\frac{d}{dx}\left(xe^{-x^2}\right)'
        correction: '(1-2x^2)e^{-x^2}'
        plot: -3 to 3
        kind: result
        why:
          en: >-
            The product rule is applied correctly, but $x$ times $-2x$ is $-2x^2$. The function is odd, so its
            derivative must be even.
          zh: 乘积法则用得没错，但 $x$ 乘以 $-2x$ 是 $-2x^2$。原函数是奇函数，导数应当是偶函数。

  2-1:
    problem:
      en: How many windows $M$ of width $K$, placed $S$ apart, exactly fill a signal of length $L$?
      zh: 宽为 $K$、间隔为 $S$ 的窗口恰好铺满长为 $L$ 的信号，求窗口的个数 $M$。
    symbols:
      K: integer >= 1
      S: integer >= 1
      L: integer >= 1
    assume: 'K<L'
    errata:
      - quote: 'M=\frac{L-K}{S}'
        implies: 'K+(M-1)S=L'
        correction: 'M=\frac{L-K}{S}+1'
        kind: result
        why:
          en: This counts the moves and forgets the first window. The last window must end where the signal does.
          zh: 原式数的是移动的次数，漏掉了第一个窗口。最后一个窗口应当恰好止于信号的末端。
