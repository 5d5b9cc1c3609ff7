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
        reads: '\sum_{a=1}^k\sum_{j=1}^k\sum_{b=1}^k\sum_{c=1}^k\psi_{a,b}\psi_{b,c}'
        equals: '\sum_{a=1}^k\sum_{b=1}^k\sum_{c=1}^k\psi_{a,b}\psi_{b,c}'
        correction: '\sum_{x_{|F|}}\cdots\sum_{x_2}\sum_{x_1}'
        correction_reads: '\sum_{c=1}^k\sum_{b=1}^k\left(\psi_{b,c}\sum_{a=1}^k\psi_{a,b}\right)'
        kind: step
        why:
          en: >-
            Summing over pairs sums each inner variable twice, which multiplies the value by $k$ each time. Sum once
            over each variable, and move each sum inwards past the factors that lack its variable; the check does this
            for a chain of three. Each elimination then costs $k^2$, so the total of $(|F|-1)k^2$ stands.
          zh: 按变量对求和，会把中间的每个变量求和两次，每重复一次结果就多乘一个 $k$。应当对每个变量只求和一次，并把求和号移到不含该变量的因子之后；这里以三个结点的链核对。每消去一个变量的计算量是 $k^2$，所以总量 $(|F|-1)k^2$ 仍然成立。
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

  14.8:
    problem:
      en: Derive the mean-field update of variational inference.
      zh: 推导变分推断的平均场更新公式。
    errata:
      - quote: '\mathcal{L}(q)'
        correction: '\max_q\mathcal{L}(q)'
        kind: remark
        why:
          en: The approximate problem is to maximise this lower bound over $q$; the post leaves the maximum unsaid.
          zh: 近似问题是对 $q$ 最大化这个下界，原文省略了“最大化”。
    excuses:
      - quote: '(q||p)\approx 0'
        why:
          en: The aim of the approximation, not a claim about given distributions.
          zh: 这是近似所要达到的目标，并非对给定分布的断言。
