version: 1
text: 002_4500f33ea8d7ff89.txt
credit:
  title: 《机器学习》习题提示：第14章
  book: 周志华《机器学习》 (Zhou Zhihua, Machine Learning)

exercises:
  14.6:
    problem:
      en: >-
        Show that variable elimination takes time exponential in the size of the largest clique, but not always in the
        number of nodes. Each variable has $k$ values.
      zh: 证明变量消去法的计算量随最大团的规模指数增长，但未必随结点数指数增长。设每个变量有 $k$ 个取值。
    symbols:
      k: integer >= 2
    errata:
      - quote: '\sum _{x_1,x_2}\sum _{x_2,x_3}\cdots \sum _{x{|F|-1}_{,}{x}_{|F|}}'
        correction: '\sum_{x_{|F|}}\cdots\sum_{x_2}\sum_{x_1}'
        kind: step
        why:
          en: >-
            Summing over pairs sums each inner variable twice, which multiplies the value by $k$ each time. Sum once
            over each variable, and move each sum inwards past the factors that lack its variable; the claims below do this
            for a chain of three. Each elimination then costs $k^2$, so the total of $(|F|-1)k^2$ stands.
          zh: 按变量对求和，会把中间的每个变量求和两次，每重复一次结果就多乘一个 $k$。应当对每个变量只求和一次，并把求和号移到不含该变量的因子之后；下面以三个结点的链核对。每消去一个变量的计算量是 $k^2$，所以总量 $(|F|-1)k^2$ 仍然成立。
    excuses:
      - quote: '=\sum _{{\mathrm{x}}_F}\frac{1}{Z^{\ast }}{\psi }_Q'
        why:
          en: It uses the factorisation of a graph that is drawn in the book.
          zh: 这里用到了书中图模型的因子分解。
      - quote: '=\sum _{{\mathrm{x}}_F}\frac{1}{Z^{\ast }}\prod _{i=1}'
        why:
          en: It uses the factorisation of a graph that is drawn in the book.
          zh: 这里用到了书中图模型的因子分解。
      - quote: '=\sum _{{\mathrm{x}}_F}\frac{1}{Z^{\ast }}\prod _{Q'
        why:
          en: The definition of a Markov random field, as a product over its cliques.
          zh: 这是马尔可夫随机场的定义：联合概率是各团的势函数之积。
    claims:
      - claim: '\sum_{a=1}^k\sum_{j=1}^k\sum_{b=1}^k\sum_{c=1}^k\psi_{a,b}\psi_{b,c}=k\sum_{a=1}^k\sum_{b=1}^k\sum_{c=1}^k\psi_{a,b}\psi_{b,c}'
        why:
          en: >-
            Summing twice over the middle variable gives $k$ times too much.
          zh: 对中间的变量求和两次，结果多乘了 $k$。
      - claim: '\sum_{a=1}^k\sum_{b=1}^k\sum_{c=1}^k\psi_{a,b}\psi_{b,c}=\sum_{c=1}^k\sum_{b=1}^k\left(\psi_{b,c}\sum_{a=1}^k\psi_{a,b}\right)'
        why:
          en: >-
            The first variable can be eliminated by itself.
          zh: 第一个变量可以单独消去。

  14.8:
    problem:
      en: How does the approximate problem of variational inference differ from the original, and how should priors be chosen?
      zh: 变分推断的近似问题与原问题有何差异？应如何选择先验？
    errata:
      - quote: '\mathcal{L}(q)'
        correction: '\max_q\mathcal{L}(q)'
        kind: remark
        why:
          en: The approximate problem is to maximise this lower bound over $q$; the post leaves the maximum unsaid.
          zh: 近似问题是对 $q$ 最大化这个下界，原文省略了“最大化”。
    claims:
      - claim: '\sum_zp(z)\ln\frac{p(x,z)}{p(z)}+\sum_zp(z)\ln\frac{p(z)}{p(z|x)}=\ln p(x)'
        why:
          en: >-
            The two problems differ by the KL divergence: it and the bound add up to the log-likelihood. Here the prior
            stands in for $q$.
          zh: 两个问题相差一个 KL 散度：它与下界之和是对数似然。这里以先验充当 $q$。
    confirm:
      - quote: '\mathrm{KL}(q||p)\approx 0'
        symbols:
          p: real > 0, < 1
        reads: '\lim_{q\to p}\left(q\ln\frac qp+(1-q)\ln\frac{1-q}{1-p}\right)=0'
        holds: itself
        kind: step
        why:
          en: >-
            For a hidden variable with two values, the divergence vanishes as $q$ nears $p$.
          zh: 对只有两个取值的隐变量，$q$ 趋于 $p$ 时散度趋于零。
