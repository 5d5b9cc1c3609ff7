version: 1
text: 003_3ff0d42a65b0cdff.txt
credit:
  title: Pattern recognition and machine learning 疑难处汇总
  book: Christopher M. Bishop, Pattern Recognition and Machine Learning
repairs:
  drop:
    - 不断更新ing

exercises:
  p143:
    problem:
      en: Why do the least-squares predictions lie in the span of the columns $\Phi_m$ of the design matrix?
      zh: 为什么最小二乘的预测值位于设计矩阵各列 $\Phi_m$ 张成的子空间中？
    symbols:
      \Phi: matrix N x M
      \mathbf{w}: vector M
    confirm:
      - quote: '\Phi \mathbf{w}=\sum_{m=1}^{M} w_m \Phi_m'
        reads: '\Phi\mathbf{w}=\sum_{m=1}^{M}w_m\Phi_{:,m}'
        holds: itself

  p194:
    problem:
      en: How can the perceptron's error, a sum over the misclassified samples, be differentiated?
      zh: 感知机的误差是对误分类样本求和，它如何求导？
    errata:
      - quote: 非连续的(4.54)
        let: 'g(w)=\max(0,-w)'
        reads: '\lim_{w\to0^-}g(w)\ne\lim_{w\to0^+}g(w)'
        holds: itself
        correction: 连续但不处处可导的(4.54)
        correction_reads: '\lim_{w\to0^-}g(w)=\lim_{w\to0^+}g(w)'
        kind: step
        why:
          en: >-
            The post calls this error discontinuous. A sample with margin $w$ contributes $g(w)$, which is zero just as
            the sample changes sides, so the error has corners but no jumps. It is the number of mistakes that jumps.
            Updating one sample at a time is a choice, not a necessity.
          zh: 间隔为 $w$ 的样本贡献的误差是 $g(w)$，它在样本越过分界面时恰好为零，所以误差函数只有折点，没有跳跃；会跳跃的是误分类的个数。逐个样本更新是一种选择，并非不得已。

  p200:
    problem:
      en: Why is the likelihood of a generative classifier a joint probability?
      zh: 生成式分类器的似然为什么是联合概率？
    errata:
      - quote: 'p(x|C_i)'
        correction: 'p(\mathbf{x}_n|C_i)'
        kind: remark
        why:
          en: The denominator is taken at the same sample as the numerator.
          zh: 分母与分子应取同一个样本。

  p206:
    problem:
      en: Where is the decision boundary of logistic regression, and why can its weights grow without bound?
      zh: Logistic 回归的决策面在哪里？权重为什么会无限增大？
    errata:
      - quote: goes to infinity
        kind: remark
        why:
          en: This happens when the data are linearly separable. Otherwise the outputs cannot all match their labels.
          zh: 这以数据线性可分为前提；否则各输出不可能都与标签一致。
    confirm:
      - quote: '\sigma=0.5'
        implies: '\sigma=1-\sigma'
        kind: step
    excuses:
      - quote: 'a=\mathbf{w^T}\mathbf{x}=0'
        why:
          en: It is drawn from equations in the book, which the text does not repeat.
          zh: 它依据书中的公式，而文中没有重述这些公式。
      - quote: 'y_n = t_n'
        why:
          en: It is drawn from equations in the book, which the text does not repeat.
          zh: 它依据书中的公式，而文中没有重述这些公式。
      - quote: '\sigma(a)=\sigma('
        why:
          en: It only puts in the definition of the score.
          zh: 这里只是代入了得分的定义。

  p242:
    problem:
      en: Why is the error signal of an output unit the same for the three usual losses?
      zh: 三种常用损失下，输出单元的误差信号为什么形式相同？
    errata:
      - quote: eq.(5.48)
        as: words
        kind: remark
        why:
          en: >-
            The formula meant is $\delta_k=y_k-t_k$, the output less its target. We recall its number as (5.54),
            but have not checked this against the book.
          zh: 这里指的是 $\delta_k=y_k-t_k$，即输出减去目标值。印象中它是式 (5.54)，但我们未与原书核对。

  p445:
    problem:
      en: Find the second moment of a mixture whose components have the weights $\pi_k$.
      zh: 求混合分布的二阶矩，各分量的权重为 $\pi_k$。
    errata:
      - quote: 'x=\sum_{k=1}^{K} \pi_k x_k'
        symbols:
          w: real > 0, < 1
        reads: '\int_{-\infty}^{\infty}x^2\mathcal{N}(x;wa+(1-w)b,w^2+(1-w)^2)\,dx'
        equals: 'w(1+a^2)+(1-w)(1+b^2)'
        correction: 'p(x)=\sum_{k=1}^{K}\pi_kp(x|k)'
        correction_reads: 'w\int_{-\infty}^{\infty}x^2\mathcal{N}(x;a,1)\,dx+(1-w)\int_{-\infty}^{\infty}x^2\mathcal{N}(x;b,1)\,dx'
        kind: step
        why:
          en: >-
            A mixture averages densities, not variables: $x$ is one of the $x_k$, picked at random. The post's formula
            for the second moment is right, and only a mixture of densities gives it. The check takes two independent
            Gaussians of unit variance, with means $a$, $b$ and weights $w$, $1-w$.
          zh: 混合分布是对密度加权平均，而不是对随机变量加权平均：$x$ 是随机选中的某一个 $x_k$。原文的二阶矩公式是对的，而且只有密度的混合才能得到它。核对时取两个独立的单位方差高斯分量，均值为 $a$、$b$，权重为 $w$、$1-w$。
    confirm:
      - quote: '=\sum_{k=1}^{K} \pi_k ({\Sigma_k+\mu_k \mu_k^T})'
        symbols:
          w: real > 0, < 1
          s: positive
          t: positive
        reads: 'w(s^2+a^2)+(1-w)(t^2+b^2)'
        equals: 'w\int_{-\infty}^{\infty}x^2\mathcal{N}(x;a,s^2)\,dx+(1-w)\int_{-\infty}^{\infty}x^2\mathcal{N}(x;b,t^2)\,dx'
        why:
          en: Checked for two Gaussian components in one dimension.
          zh: 按一维的两个高斯分量核对。

  p467:
    problem:
      en: What does it mean that the precision matrix $\Lambda$ of a Gaussian is nonsingular?
      zh: 高斯分布的精度矩阵 $\Lambda$ 非奇异是什么意思？
    errata:
      - quote: '\Lambda \neq 0'
        let: '\Lambda=\begin{pmatrix}1&1\\1&1\end{pmatrix}'
        holds: '[\square]=[\operatorname{rank}(\Lambda)=2]'
        correction: '\det\Lambda\neq0'
        kind: step
        why:
          en: >-
            Nonsingular means invertible, which is more than being nonzero. The matrix of ones is not zero, yet its rank
            is only 1. (A statement in square brackets counts 1 if true and 0 if false.)
          zh: 非奇异指可逆，比“不是零矩阵”要求更强。全 1 矩阵不是零矩阵，秩却只有 1。（方括号内的命题为真时取 1，为假时取 0。）

  p473:
    problem:
      en: Why does variational model comparison need a derivation of its own?
      zh: 变分模型比较为什么需要另行推导？
    errata:
      - quote: 'p(Z,m) \neq p(Z)p(m)'
        correction: 'q(Z,m)\neq q(Z)q(m)'
        kind: remark
        why:
          en: >-
            The statement about $p$ is true, but the mean-field result rests on the approximation $q$ factorising, and
            that is what is given up here.
          zh: 关于 $p$ 的说法没有错，但平均场的结论依赖的是近似分布 $q$ 可以分解，这里放弃的正是这一点。
    excuses:
      - quote: 'p(Z,m) \neq'
        why:
          en: It describes the model, and is not derived from the formulas.
          zh: 这是对模型的描述，并非由公式推出。
      - quote: 'q(Z|m)q(m) \approx'
        why:
          en: The aim of the approximation, not a claim about given distributions.
          zh: 这是近似所要达到的目标，并非对给定分布的断言。

  p540:
    problem:
      en: How does a Markov chain with the transition matrix $T$ come to sample from a given distribution?
      zh: 转移矩阵为 $T$ 的马尔可夫链如何实现对给定分布的采样？
    errata:
      - quote: 'p(i|j)'
        holds: '\sum_j\square=1'
        correction: 'p(j|i)'
        kind: typo
        why:
          en: A move from $i$ to $j$ is conditioned on $i$. The probabilities of all moves out of $i$ must add up to 1.
          zh: 从 $i$ 转移到 $j$ 应以 $i$ 为条件；从 $i$ 出发的各转移概率之和必须为 1。
      - quote: 一定会在某个时间m
        symbols:
          m: integer >= 0
        let: 'a(m)=\frac56+\frac16\left(\frac25\right)^m'
        reads: 'a(m)'
        equals: '\frac56'
        correction: 当 $m\to\infty$ 时
        correction_reads: '\lim_{m\to\infty}a(m)'
        plot: none
        kind: step
        why:
          en: >-
            The post says that the stationary distribution is reached at some finite time; in general it is only a limit.
            Take two states, left with probability 0.1 and 0.5. Starting in the first, the chain is there after $m$
            steps with probability $a(m)$, which always exceeds the stationary $\frac56$.
          zh: 平稳分布一般只是极限，不会在有限步内达到。设有两个状态，离开的概率分别为 0.1 和 0.5。从第一个状态出发，$m$ 步后仍在该状态的概率是 $a(m)$，它始终大于平稳值 $\frac56$。
      - quote: 'p(z^m+1)'
        correction: 'p(z^{m+1})'
        kind: typo
        why:
          en: The braces are missing. The whole of $m+1$ is the time step.
          zh: 漏了花括号，$m+1$ 整体才是时间上标。
      - quote: 满足detailed balance关系
        let:
          - 'A=\begin{pmatrix}0.1&0.8&0.1\\0.1&0.1&0.8\\0.8&0.1&0.1\end{pmatrix}'
          - 'v=\frac13\begin{pmatrix}1\\1\\1\end{pmatrix}'
        reads: '\operatorname{diag}(v)A=A^T\operatorname{diag}(v)'
        holds: itself
        correction: 满足 $T^\top p^*=p^*$
        correction_reads: 'A^Tv=v'
        kind: step
        why:
          en: >-
            Detailed balance is enough for a distribution to be stationary, but an ergodic chain need not have it. The
            chain $A$ keeps the uniform distribution $v$, yet it circles one way eight times as often as the other.
            Metropolis–Hastings chains are built to have it, so the method is not affected.
          zh: 细致平衡是平稳的充分条件，遍历的链却不一定满足它。链 $A$ 保持均匀分布 $v$ 不变，但它沿一个方向绕行的概率是反方向的八倍。Metropolis–Hastings 链是按细致平衡构造的，方法本身不受影响。
      - quote: 反过来也成立
        let:
          - 'A=\begin{pmatrix}0.9&0.1\\0.5&0.5\end{pmatrix}'
          - 'B=\begin{pmatrix}0.8&0.2\\1&0\end{pmatrix}'
          - 'v=\frac16\begin{pmatrix}5\\1\end{pmatrix}'
        reads: 'A=B'
        holds: itself
        correction: 反过来不成立
        correction_reads: 'A^Tv=v=B^Tv'
        kind: step
        why:
          en: >-
            The post says that the stationary distribution also determines the transition matrix. It does not: the
            different chains $A$ and $B$ both keep $v$. This freedom is why there are many samplers for one target.
          zh: 平稳分布不能确定转移矩阵：不同的链 $A$ 和 $B$ 都以 $v$ 为平稳分布。正因如此，同一个目标分布才会有多种采样算法。
      - quote: 条件转移矩阵也相应的确定了
        correction: 条件转移矩阵仍有多种选择
        kind: step
        why:
          en: The post says again that the target fixes the transition matrix. That happens only once a proposal distribution is chosen too.
          zh: 与上一条是同一个错误。还要选定提议分布，转移矩阵才能确定。
      - quote: 'q_k(z|z'') A_k(z,z'')'
        kind: remark
        why:
          en: >-
            This is the probability of moving to a different state. Rejected proposals stay where they are, and their
            probability must be added on the diagonal for each row to sum to 1.
          zh: 这只是转移到另一个状态的概率。被拒绝的提议会留在原状态，这部分概率要加到对角线上，各行之和才是 1。
    claims:
      - claim: 'a(m+1)=0.9a(m)+0.5(1-a(m))'
        symbols:
          m: integer >= 0
        let: 'a(m)=\frac56+\frac16\left(\frac25\right)^m'
        why:
          en: The probability $a(m)$ does follow the two-state chain above.
          zh: 概率 $a(m)$ 确实满足上述两状态链的递推关系。
    excuses:
      - quote: 'p(z^m)=p^*(z)'
        why:
          en: It describes the model, and is not derived from the formulas.
          zh: 这是对模型的描述，并非由公式推出。

  p564:
    problem:
      en: Why is the error of the projection orthogonal to the principal subspace?
      zh: 投影误差为什么与主子空间正交？
    errata:
      - quote: 'x_n - \widetilde{x}'
        occurrence: all
        correction: 'x_n-\widetilde{x}_n'
        kind: remark
        why:
          en: Each sample has its own projection, so the second term needs the index too.
          zh: 每个样本有自己的投影，第二项也应带下标。

  p575:
    problem:
      en: In probabilistic PCA, show that the variance along a principal direction $u_i$ is its eigenvalue.
      zh: 在概率主成分分析中，证明沿主方向 $u_i$ 的方差等于相应的特征值。
    symbols:
      U: orthogonal matrix 4 x 3
      L: diagonal matrix 3 x 3 > 1
      \sigma: real > 0, < 1
    let:
      - 'W=U(L-\sigma^2I)^{\frac12}'
      - 'u_i=U_{:,i}'
      - '\lambda_i=L_{ii}'
    confirm:
      - quote: '(L_{ii} - \sigma^2) + \sigma^2 = L_{ii} = \lambda_i'
        equals: 'u_i^T(WW^T+\sigma^2I)u_i'
        why:
          en: Checked for three components in four dimensions, with the noise variance below every kept eigenvalue.
          zh: 按四维空间中保留三个主成分、噪声方差小于各保留特征值的情形核对。
      - quote: 'Var[u_i^T x]=(\lambda_i - \sigma^2) + \sigma^2'
        occurrence: all
        equals: 'u_i^T(WW^T+\sigma^2I)u_i'
    excuses:
      - quote: 'cov[x]=WIW^T'
        why:
          en: It is drawn from equations in the book, which the text does not repeat.
          zh: 它依据书中的公式，而文中没有重述这些公式。

  p631:
    problem:
      en: >-
        Take the logarithm of the likelihood of $R$ sequences in $M$ classes, with one-hot labels $t_{rm}$. The check
        writes $q_{rm}$ for the probability of class $m$ given sequence $r$.
      zh: 对 $R$ 个序列、$M$ 个类别的似然取对数，$t_{rm}$ 为独热标签。核对时用 $q_{rm}$ 表示第 $r$ 个序列属于第 $m$ 类的概率。
    errata:
      - quote: '\sum_{r=1}^{R}\sum_{m=1}^{M} t_{rm} p(m_r|X_r)'
        symbols:
          q: positive matrix R x M
        reads: '\sum_{r=1}^{R}\sum_{m=1}^{M}t_{rm}q_{rm}'
        equals: '\ln\prod_{r=1}^{R}\prod_{m=1}^{M}q_{rm}^{t_{rm}}'
        correction: '\sum_{r=1}^{R}\sum_{m=1}^{M}t_{rm}\ln p(m|X_r)'
        correction_reads: '\sum_{r=1}^{R}\sum_{m=1}^{M}t_{rm}\ln q_{rm}'
        kind: typo
        why:
          en: >-
            The logarithm is missing from the middle expression, and the class in it should be the summation index $m$.
            The two ends of the chain agree.
          zh: 中间一式漏掉了对数，其中的类别也应是求和指标 $m$。等式的首尾两端是一致的。
    excuses:
      - quote: 'p(T|X)=\prod'
        why:
          en: A definition that the text takes from the book.
          zh: 这是沿用书中的定义。
