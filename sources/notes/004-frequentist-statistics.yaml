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

  6.3.1:
    at: 贝叶斯风险（这一块很重要）
    problem:
      en: Compare estimators of the mean of a Gaussian by their risk, the expected squared error.
      zh: 按风险（期望平方误差）比较高斯分布均值的几种估计量。
    errata:
      - quote: 对于每一个决策
        correction: 对于每一个可容许的决策
        kind: remark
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
        kind: remark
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
