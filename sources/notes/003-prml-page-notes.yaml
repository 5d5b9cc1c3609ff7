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
    let: '\Phi_m=\Phi_{:,m}'
    confirm:
      - quote: '\Phi \mathbf{w}=\sum_{m=1}^{M} w_m \Phi_m'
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
    claims:
      - claim: 'p(c|x)=\frac{p(x,c)}{\sum_cp(x|c)p(c)}'
        why:
          en: >-
            The conditional likelihood of the class $c$ needs this denominator, as the post says.
          zh: 如原文所说，类别 $c$ 的条件似然需要这个分母。

  p206:
    problem:
      en: Where is the decision boundary of logistic regression, and why can its weights grow without bound?
      zh: Logistic 回归的决策面在哪里？权重为什么会无限增大？
    let: 'a=\mathbf{w}^T\mathbf{x}'
    errata:
      - quote: goes to infinity
        kind: remark
        why:
          en: This happens when the data are linearly separable. Otherwise the outputs cannot all match their labels.
          zh: 这以数据线性可分为前提；否则各输出不可能都与标签一致。
    confirm:
      - quote: '\mathbf{w^T}\mathbf{x}=0'
        implies: '\frac{1}{1+e^{-a}}=\frac12'
        kind: step
      - quote: 'y_n = t_n'
        symbols:
          t_n: real > 0, < 1
        implies: '\frac{t_n}{y_n}-\frac{1-t_n}{1-y_n}=0'
        kind: step
        why:
          en: >-
            The cross-entropy of one sample is stationary there.
          zh: 单个样本的交叉熵在该点的导数为零。

  p238:
    problem:
      en: What is the gradient of the quadratic approximation to an error function?
      zh: 误差函数的二次近似的梯度是什么？
    claims:
      - claim: '\frac{\partial}{\partial\mathbf{w}}\left((\mathbf{w}-\mathbf{u})^T\mathbf{b}+\frac12(\mathbf{w}-\mathbf{u})^TH(\mathbf{w}-\mathbf{u})\right)=\mathbf{b}+H(\mathbf{w}-\mathbf{u})'
        symbols:
          \mathbf{w}: vector D
          \mathbf{u}: vector D
          \mathbf{b}: vector D
          H: symmetric matrix D x D
        why:
          en: >-
            The expansion is about $\mathbf{u}$. The post cites both formulas by number only; we give them as we recall
            them.
          zh: 在 $\mathbf{u}$ 处展开。原文只给了两式的编号，这里凭记忆写出。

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
    claims:
      - claim: '\frac{\partial}{\partial a}\left(\frac12(a-t)^2\right)=a-t'
        why:
          en: >-
            A linear output with the squared error.
          zh: 线性输出配平方误差。
      - claim: '\frac{\partial}{\partial a}\left(-t\ln y-(1-t)\ln(1-y)\right)=y-t'
        let: 'y=\frac{1}{1+e^{-a}}'
        why:
          en: >-
            A sigmoid output with cross-entropy.
          zh: Sigmoid 输出配交叉熵。
      - claim: '\frac{\partial}{\partial a}\left(-t\ln\frac{e^a}{Z}-s\ln\frac{e^b}{Z}-(1-t-s)\ln\frac{e^c}{Z}\right)=\frac{e^a}{Z}-t'
        let: 'Z=e^a+e^b+e^c'
        why:
          en: >-
            Softmax over three classes with cross-entropy.
          zh: 三个类别的 Softmax 配交叉熵。

  p431:
    problem:
      en: Why does summing out a one-hot variable turn a product over the components into a mixture?
      zh: 对独热隐变量求和，为什么能把各分量的乘积变成混合分布？
    claims:
      - claim: '\sum_{j=1}^K\prod_{k=1}^Kc_k^{[k=j]}=\sum_{k=1}^Kc_k'
        symbols:
          K: integer >= 1
          c: positive vector K
        why:
          en: >-
            Write $c_k$ for the weighted density of component $k$. Each one-hot vector picks one factor.
          zh: 用 $c_k$ 表示第 $k$ 个分量的加权密度，每个独热向量恰好选出一个因子。

  p445:
    problem:
      en: Find the second moment of a mixture whose components have the weights $\pi_k$.
      zh: 求混合分布的二阶矩，各分量的权重为 $\pi_k$。
    errata:
      - quote: 'x=\sum_{k=1}^{K} \pi_k x_k'
        correction: 'p(x)=\sum_{k=1}^{K}\pi_kp(x|k)'
        kind: step
        why:
          en: >-
            A mixture averages densities, not variables: $x$ is one of the $x_k$, picked at random. The post's formula
            for the second moment is right, and only a mixture of densities gives it. The claim below takes two independent
            Gaussians of unit variance, with means $a$, $b$ and weights $w$, $1-w$.
          zh: 混合分布是对密度加权平均，而不是对随机变量加权平均：$x$ 是随机选中的某一个 $x_k$。原文的二阶矩公式是对的，而且只有密度的混合才能得到它。下面的命题取两个独立的单位方差高斯分量，均值为 $a$、$b$，权重为 $w$、$1-w$。
    confirm:
      - quote: 'E[E[xx^T|k]]=\sum_{k=1}^{K} \pi_k ({\Sigma_k+\mu_k \mu_k^T})'
        symbols:
          w: real > 0, < 1
          s: positive
          t: positive
        reads: 'w(s^2+a^2)+(1-w)(t^2+b^2)'
        equals: 'w\int_{-\infty}^{\infty}x^2\mathcal{N}(x;a,s^2)\,dx+(1-w)\int_{-\infty}^{\infty}x^2\mathcal{N}(x;b,t^2)\,dx'
        why:
          en: Checked for two Gaussian components in one dimension.
          zh: 按一维的两个高斯分量核对。
    claims:
      - claim: '\int_{-\infty}^{\infty}x^2\mathcal{N}(x;wa+(1-w)b,w^2+(1-w)^2)\,dx=w(1+a^2)+(1-w)(1+b^2)-w(1-w)\left(2+(a-b)^2\right)'
        symbols:
          w: real > 0, < 1
        why:
          en: >-
            The weighted sum of the variables has a smaller second moment than the mixture, by the last term.
          zh: 随机变量的加权和的二阶矩比混合分布的小，相差最后一项。

  p467:
    problem:
      en: What does it mean that the precision matrix $\Lambda$ of a Gaussian is nonsingular?
      zh: 高斯分布的精度矩阵 $\Lambda$ 非奇异是什么意思？
    errata:
      - quote: '\Lambda \neq 0'
        symbols:
          \Lambda: symmetric matrix D x D integer >= -1, <= 1
        holds: '[\square]=[\operatorname{rank}(\Lambda)=D]'
        correction: '\det\Lambda\neq0'
        kind: step
        why:
          en: >-
            Nonsingular means invertible, which is more than being nonzero. The matrix of ones is not zero, yet its rank
            is only 1. The check draws small whole entries, so that singular matrices turn up. (A statement in square
            brackets counts 1 if true and 0 if false.)
          zh: 非奇异指可逆，比“不是零矩阵”要求更强。全 1 矩阵不是零矩阵，秩却只有 1。核对时元素取小整数，以便抽到奇异矩阵。（方括号内的命题为真时取 1，为假时取 0。）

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
    claims:
      - claim: 'U^T(\mathbf{x}-UU^T\mathbf{x})=0'
        symbols:
          U: orthogonal matrix 4 x 2
          \mathbf{x}: vector 4
        why:
          en: >-
            With the principal directions as the columns of $U$, the error has no component along any of them. Checked
            for two directions in four dimensions.
          zh: 以各主方向为 $U$ 的列，误差在其中任何一个方向上都没有分量。按四维空间中的两个方向核对。

  p575:
    problem:
      en: In probabilistic PCA, show that the variance along a principal direction $u_i$ is its eigenvalue.
      zh: 在概率主成分分析中，证明沿主方向 $u_i$ 的方差等于相应的特征值。
    symbols:
      U: orthogonal matrix 3 x 2
      L: diagonal matrix 2 x 2 > 1
      \sigma: real > 0, < 1
    let:
      - 'W=U(L-\sigma^2I)^{\frac12}'
      - 'u_i=U_{:,i}'
      - '\lambda_i=L_{ii}'
    confirm:
      - quote: 'Var[u_i^T x]=(\lambda_i - \sigma^2) + \sigma^2'
        occurrence: all
        equals: 'u_i^T(WW^T+\sigma^2I)u_i'
        why:
          en: Checked for two components in three dimensions, with the noise variance below every kept eigenvalue.
          zh: 按三维空间中保留两个主成分、噪声方差小于各保留特征值的情形核对。
      - quote: 'cov[x]=WIW^T+\sigma^2 I'
        symbols:
          z: random
          u: random
        assume: 'p(z,u)=p(z)p(u)'
        reads: '\operatorname{Var}[wz+u]=w\operatorname{Var}[z]w+\operatorname{Var}[u]'
        holds: itself
        kind: step
        why:
          en: >-
            Checked in one dimension, for a latent $z$ and a noise $u$ that are independent.
          zh: 按一维核对，隐变量 $z$ 与噪声 $u$ 相互独立。

  p631:
    problem:
      en: Take the logarithm of the likelihood of $R$ sequences in $M$ classes, with one-hot labels $t_{rm}$.
      zh: 对 $R$ 个序列、$M$ 个类别的似然取对数，$t_{rm}$ 为独热标签。
    errata:
      - quote: '\ln p(T|X)=\sum_{r=1}^{R}\sum_{m=1}^{M} t_{rm} p(m_r|X_r)'
        equals: '\ln\prod_{r=1}^{R}\prod_{m=1}^{M}p(m_r|X_r)^{t_{rm}}'
        correction: '\ln p(T|X)=\sum_{r=1}^{R}\sum_{m=1}^{M}t_{rm}\ln p(m_r|X_r)'
        kind: typo
        why:
          en: >-
            The logarithm is missing from the middle expression. The two ends of the chain agree, since each sequence
            has just one label.
          zh: 中间一式漏掉了对数。每个序列只有一个标签，所以等式的首尾两端是一致的。
    confirm:
      - quote: 'p(T|X)=\prod_{r=1}^{R} \prod_{m=1}^{M} p(m_r|X_r)^{t_{rm}}'
        symbols:
          M: integer >= 2
          c_r: integer >= 1, <= 2
        let: 't_{rm}=[m=c_r]'
        equals: '\prod_{r=1}^Rp(m_r|X_r)'
        kind: step
        why:
          en: Sequence $r$ has one label $c_r$, so its probability is a factor just once.
          zh: 第 $r$ 个序列只有一个标签 $c_r$，所以它的概率恰好作为因子出现一次。
