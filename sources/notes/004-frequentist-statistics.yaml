version: 1
text: 004_a203807f40ffaa93.txt
credit:
  title: 深度学习问答、频率派统计笔记与 ID3 算法
  book: 'Kevin P. Murphy, Machine Learning: A Probabilistic Perspective, chapter 6 (the second of three articles)'
repairs:
  replace:
    感知机Φ: 感知机中
    混合正态概率 R: 概率
  drop:
    - 可先收藏再看
    - LeadAI学院官网
  articles:
    150、: 深度学习问答
    在第五章我们讨论的: 频率派统计笔记
    本文对决策树算法: ID3 算法

exercises:
  '6.2':
    excuses:
      - quote: '即N=10'
        why:
          en: The size of a sample in the book's figure.
          zh: 这是书中插图所用的样本量。
      - quote: 'N=100'
        why:
          en: The size of a sample in the book's figure.
          zh: 这是书中插图所用的样本量。

  6.2.2:
    problem:
      en: How widely does the maximum-likelihood estimate vary in large samples?
      zh: 大样本下最大似然估计的方差有多大？
    claims:
      - claim: '-t\frac{\partial^2}{\partial t^2}\ln t-(1-t)\frac{\partial^2}{\partial t^2}\ln(1-t)=\frac{1}{t(1-t)}'
        symbols:
          t: real > 0, < 1
        why:
          en: >-
            The post's formulas are lost. For a coin with the chance $t$, the expected curvature of the log-likelihood
            is the inverse of the variance, so a sharper peak does mean a smaller variance.
          zh: 原文的公式已丢失。对正面概率为 $t$ 的硬币，对数似然的期望曲率是方差的倒数，所以峰越尖，方差确实越小。

  6.3.1:
    at: 贝叶斯风险（这一块很重要）
    problem:
      en: Compare estimators of the mean of a Gaussian by their risk, the expected squared error.
      zh: 按风险（期望平方误差）比较高斯分布均值的几种估计量。
    errata:
      - quote: 对于每一个决策
        correction: 对于每一个可容许的决策
        kind: step
        why:
          en: >-
            The theorem that the post paraphrases is lost. Wald's theorem says that every admissible rule, not every
            rule, is a Bayes rule for some prior, possibly an improper one.
          zh: 原文转述的定理已经丢失。Wald 定理说的是：每个可容许的决策（而不是任意决策）都是某个先验下的贝叶斯决策，该先验可以是非正常的。
      - quote: 始终要好于均值的估计器
        let:
          - '\phi(x)=\frac{1}{\sqrt{2\pi}}e^{-x^2/2}'
          - '\Phi(x)=\frac12\left(1+\operatorname{erf}\left(\frac{x}{\sqrt2}\right)\right)'
          - 'R=\int_{-\infty}^{\infty}6x^2\Phi(x)(1-\Phi(x))\phi(x)\,dx'
        reads: 'R<\frac13'
        holds: itself
        correction: 始终不如均值的估计器
        correction_reads: 'R>\frac13'
        kind: result
        why:
          en: >-
            The post says that the sample median always beats the sample mean; for Gaussian data it is the reverse. With
            three samples of unit variance the mean has risk $\frac13$, and the median has risk $R$, about 0.449,
            whatever the true mean. For large samples the ratio nears $\pi/2$. The median wins on heavy tails, as the
            post goes on to say.
          zh: 说反了：对高斯数据，样本均值总是优于样本中位数。取三个单位方差的样本，无论真实均值是多少，均值的风险都是 $\frac13$，中位数的风险 $R$ 约为 0.449；样本很多时两者之比趋于 $\pi/2$。中位数的优势在于重尾分布，这一点原文说得对。
      - quote: 不会是一个admissible estimator
        correction: 是一个admissible estimator
        kind: result
        why:
          en: >-
            The post concludes that the sample mean is inadmissible, which falls with the comparison above. It is the
            median that is dominated. In one dimension the Gaussian sample mean is admissible under squared loss.
          zh: 这个结论来自上面说反了的比较。被支配的是中位数；在一维、平方损失下，高斯样本均值是可容许的。
      - quote: 我们从刚才的例子中知道
        kind: remark
        why:
          en: >-
            That estimating several means separately is inadmissible does not follow from the earlier example. It is
            Stein's theorem, and it needs at least three means.
          zh: “分别估计多个均值是不可容许的”并不能由前面的例子得出。这是 Stein 的定理，而且要求至少有三个均值。

  '6.4':
    problem:
      en: Is the maximum-likelihood estimate of a variance unbiased?
      zh: 方差的最大似然估计是无偏的吗？
    claims:
      - claim: '\frac1N\sum_{n=1}^N(x_n-m)^2=\frac1N\sum_{n=1}^N(x_n-\mu)^2-(m-\mu)^2'
        symbols:
          N: integer >= 1
        let: 'm=\frac1N\sum_{k=1}^Nx_k'
        why:
          en: >-
            The spread about the sample mean $m$ falls short of that about the true mean $\mu$, so the estimate is too
            small on average, as the post says.
          zh: 样本相对于样本均值 $m$ 的离散程度小于相对于真实均值 $\mu$ 的，所以如原文所说，这个估计平均而言偏小。

  6.4.3:
    problem:
      en: Why is the sample mean better than the first sample, if both are unbiased?
      zh: 样本均值与第一个样本都无偏，为什么前者更好？
    claims:
      - claim: '\operatorname{Var}\left[\frac{x+y}{2}\right]=\frac{\operatorname{Var}[x]+\operatorname{Var}[y]}{4}'
        symbols:
          x: random
          y: random
        assume: 'p(x,y)=p(x)p(y)'
        why:
          en: >-
            The mean of two independent samples from one distribution has half the variance of either.
          zh: 两个独立同分布样本的均值，其方差只有单个样本的一半。

  6.4.4:
    problem:
      en: Split the mean squared error into variance and bias.
      zh: 把均方误差分解为方差与偏差。
    claims:
      - claim: 'E[(x-t)^2]=\operatorname{Var}[x]+(E[x]-t)^2'
        symbols:
          x: random
          t: real
        why:
          en: >-
            The post's formula is lost. Here $x$ is the estimate and $t$ the true value.
          zh: 原文的公式已丢失。这里 $x$ 是估计量，$t$ 是真值。

  6.4.4.1:
    problem:
      en: Compare the maximum-likelihood and the maximum a posteriori estimate of a Gaussian mean.
      zh: 比较高斯均值的最大似然估计与最大后验估计。
    claims:
      - claim: '\operatorname{Var}[wx+(1-w)m]=w^2\operatorname{Var}[x]'
        symbols:
          x: random
          w: real > 0, < 1
          m: real
        why:
          en: >-
            The second gives the sample mean $x$ a weight $w$ below 1, and the prior mean $m$ the rest. So it is biased,
            but varies less, as the post says.
          zh: 后者给样本均值 $x$ 小于 1 的权重 $w$，其余给先验均值 $m$。所以如原文所说，它有偏，但方差更小。

  6.5.4:
    at: 霍夫曼不等式还有
    problem:
      en: Bound the gap between the empirical and the true risk, and replace the 0–1 loss by a convex one.
      zh: 给出经验风险与真实风险之差的上界，并用凸损失代替 0–1 损失。
    errata:
      - quote: 霍夫曼不等式
        occurrence: all
        correction: 霍夫丁不等式
        kind: typo
        why:
          en: The inequality is Hoeffding's, as the post says just before. Huffman is known for a code.
          zh: 这是 Hoeffding（霍夫丁）不等式，原文前面的英文名是对的；霍夫曼是编码方法的名字。
      - quote: 似然函数是0-1risk的一个光滑凸的上界
        correction: 负对数似然是0-1risk的一个光滑凸的上界
        kind: step
        why:
          en: >-
            The post calls the likelihood an upper bound on the 0–1 loss. The bound is the negative log-likelihood, taken
            to base 2; the likelihood itself is small on a mistake.
          zh: 作为上界的是以 2 为底的负对数似然，原文后面也是这样说的；似然本身在判错时反而很小。
    claims:
      - claim: '\log_2(1+e^{-m})\ge1'
        symbols:
          m: real <= 0
        why:
          en: On a mistake the margin $m$ is not positive, and the loss is at least 1.
          zh: 判错时间隔 $m$ 不为正，损失至少为 1。
