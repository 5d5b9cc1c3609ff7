version: 1
text: 000_03608eae17065da3.txt
credit:
  title: 《神经网络与深度学习》习题解答
  author: '@超爱喝奶茶的学姐'
  book: 邱锡鹏《神经网络与深度学习》 (Qiu Xipeng, Neural Networks and Deep Learning)
repairs:
  replace:
    ReLUctant: ReLU
    dang: 当
  drop:
    - 正在搞科研ing

exercises:
  2-1:
    problem:
      en: Why does the squared loss suit classification badly?
      zh: 平方损失为什么不适用于分类问题？
    let: '\sigma(z)=\frac{1}{1+e^{-z}}'
    claims:
      - claim: '\frac{\partial}{\partial z}\left(-\ln\sigma(z)\right)=\sigma(z)-1'
        why:
          en: >-
            For two classes, the label 1 and the score $z$, the slope of cross-entropy grows with the error.
          zh: 两类、标签为 1、得分为 $z$ 时，交叉熵的斜率随误差增大。
      - claim: '\frac{\partial}{\partial z}(1-\sigma(z))^2=-2\sigma(z)(1-\sigma(z))^2'
        why:
          en: >-
            The slope of the squared loss has the factor $\sigma(z)$, so it vanishes just where the prediction is worst.
          zh: 平方损失的斜率含有因子 $\sigma(z)$，预测错得最厉害时它反而趋于零。

  2-2:
    problem:
      en: >-
        Minimise the weighted risk $\frac12\sum_n r^{(n)}(y^{(n)}-\mathbf{w}^T\mathbf{x}^{(n)})^2$. The samples are
        the columns of $X$.
      zh: 求加权风险 $\frac12\sum_n r^{(n)}(y^{(n)}-\mathbf{w}^T\mathbf{x}^{(n)})^2$ 的最小点，$X$ 的各列为样本。
    symbols:
      X: matrix D x N
      \mathbf{w}: vector D
      \mathbf{y}: vector N
      r: positive vector N
    same:
      \mathbf{w}^*: \mathbf{w}
    let:
      - '\mathbf{x}^{(n)}=X_{:,n}'
      - 'R=\operatorname{diag}(r)'
    errata:
      - quote: '\mathcal{R}(w)=\frac{1}{2}\sum_{n=1}^Nr^{(n)}\sum_{n=1}^N(y^{(n)}-\mathbb{w}^T\mathbb{x}^{(n)})^2'
        equals: '\frac12\sum_{n=1}^N r^{(n)}(y^{(n)}-\mathbf{w}^T\mathbf{x}^{(n)})^2'
        correction: '\mathcal{R}(w)=\frac12(\mathbf{y}-X^T\mathbf{w})^TR(\mathbf{y}-X^T\mathbf{w})'
        kind: step
        why:
          en: >-
            The weight $r^{(n)}$ changes with $n$, so it cannot be taken out of the sum. Keep the weights in the
            diagonal matrix $R$ instead. Everything that follows inherits this mistake.
          zh: 权重 $r^{(n)}$ 随 $n$ 变化，不能提到求和号外面，应当放进对角矩阵 $R$。后面各式都沿袭了这个错误。
      - quote: '-\frac{1}{2}\sum_{n=1}^Nr^{(n)}X(y-X^T\mathbb{w})'
        equals: '\frac12\sum_{n=1}^N r^{(n)}\frac{\partial\|\mathbf{y}-X^T\mathbf{w}\|^2}{\partial\mathbf{w}}'
        correction: '-\sum_{n=1}^N r^{(n)}X(\mathbf{y}-X^T\mathbf{w})'
        kind: step
        why:
          en: >-
            Differentiating the square gives a factor 2, which cancels the $\frac12$. This slip does not move the zero
            of the gradient. The gradient of the true risk is $-XR(\mathbf{y}-X^T\mathbf{w})$.
          zh: 对平方求导会得到因子 2，正好与 $\frac12$ 抵消。这一处不影响梯度的零点。真正的风险函数的梯度是 $-XR(\mathbf{y}-X^T\mathbf{w})$。
      - quote: '\mathbb{w^*}=\sum_{n=1}^Nr^{(n)}(XX^T)^{-1}X\mathbb{y}'
        implies: '\frac{\partial}{\partial\mathbf{w}}\left(\frac12(\mathbf{y}-X^T\mathbf{w})^TR(\mathbf{y}-X^T\mathbf{w})\right)=0'
        correction: '\mathbf{w}^*=(XRX^T)^{-1}XR\mathbf{y}'
        kind: result
        why:
          en: >-
            The printed answer only rescales the unweighted solution, and the gradient of the risk does not vanish
            there. Solving $XR(\mathbf{y}-X^T\mathbf{w})=0$ gives weighted least squares, in which a sample with a
            larger weight pulls the fit closer to itself.
          zh: 原答案只是把不加权的解乘了一个倍数，风险的梯度在该点并不为零。解 $XR(\mathbf{y}-X^T\mathbf{w})=0$ 得到加权最小二乘解：样本的权重越大，拟合结果就越靠近它。
      - quote: 越大下降的越快
        kind: remark
        why:
          en: >-
            The post says that a larger width $k$ makes the weights fall faster, without defining its kernel. With the usual one, $r=\exp(-d^2/(2k^2))$ at distance $d$, it is the
            other way round.
          zh: 原文没有给出核函数。若取常用的 $r=\exp(-d^2/(2k^2))$（$d$ 为距离），结论正好相反：$k$ 越大，权重衰减得越慢。

  2-3:
    problem:
      en: Show that $XX^T$ has rank at most $N$ when $X$ has $N$ columns and $M=D+1$ rows.
      zh: 设 $X$ 有 $M=D+1$ 行、$N$ 列，证明 $XX^T$ 的秩不超过 $N$。
    symbols:
      X: matrix M x N
    let: 'D=M-1'
    confirm:
      - quote: XX^T 的秩最大为 N
        occurrence: 2 of 2
        reads: '\operatorname{rank}(XX^T)\le N'
        holds: itself
    errata:
      - quote: '都无法去拟合数据'
        correction: '都无法唯一确定参数'
        kind: step
        why:
          en: >-
            With more features than samples the equations are underdetermined, as the post goes on to say. They then
            usually have many exact solutions: the data can be fitted, but do not single out the weights.
          zh: 特征多于样本时方程是欠定的，原文随后也这样说。此时通常有无穷多个精确解：数据可以拟合，只是权重不唯一。
    claims:
      - claim: 'A^T\left(A(A^TA)^{-1}\mathbf{y}\right)=\mathbf{y}'
        symbols:
          A: matrix 5 x 3
          \mathbf{y}: vector 3
        why:
          en: >-
            These weights fit three samples with five features exactly, if the samples, the columns of $A$, are
            independent.
          zh: 只要各样本（$A$ 的各列）线性无关，这组权重就能精确拟合三个五维样本。

  2-4:
    problem:
      en: Minimise the ridge risk $\frac12\|\mathbf{y}-X^T\mathbf{w}\|^2+\frac12\lambda\|\mathbf{w}\|^2$.
      zh: 求岭回归风险 $\frac12\|\mathbf{y}-X^T\mathbf{w}\|^2+\frac12\lambda\|\mathbf{w}\|^2$ 的最小点。
    symbols:
      X: matrix D x N
      \mathbf{w}: vector D
      \mathbf{y}: vector N
      \lambda: positive
    errata:
      - quote: '||\mathbb{w}^2||'
        reads: '\|\mathbf{w}\odot\mathbf{w}\|'
        holds: '\frac{\partial}{\partial\mathbf{w}}\left(\frac12\lambda\square\right)=\lambda\mathbf{w}'
        correction: '\|\mathbf{w}\|^2'
        kind: typo
        why:
          en: >-
            The square belongs outside the norm. The next formula differentiates the right penalty, so the solution
            stands.
          zh: 平方应写在范数外面。下一式是按正确的惩罚项求导的，所以最后的解不受影响。
    confirm:
      - quote: '\frac{\partial\mathcal{R}(w)}{\partial\mathbb{w}}=-X(\mathbb{y}-X^T\mathbb{w})+\lambda\mathbb{w}'
        equals: '\frac{\partial}{\partial\mathbf{w}}\left(\frac12\|\mathbf{y}-X^T\mathbf{w}\|^2+\frac12\lambda\|\mathbf{w}\|^2\right)'
        kind: step
      - quote: '\mathbb{w}=(XX^T+\lambda I)^{-1}X\mathbb{y}'
        implies: '\frac{\partial}{\partial\mathbf{w}}\left(\frac12\|\mathbf{y}-X^T\mathbf{w}\|^2+\frac12\lambda\|\mathbf{w}\|^2\right)=0'

  2-5:
    problem:
      en: >-
        Each label is Gaussian with mean $\mathbf{w}^T\mathbf{x}^{(n)}$ and variance $\beta$. Show that maximum
        likelihood gives the least-squares weights.
      zh: 设各标签服从均值为 $\mathbf{w}^T\mathbf{x}^{(n)}$、方差为 $\beta$ 的高斯分布，证明最大似然解就是最小二乘解。
    symbols:
      X: matrix D x N
      \mathbf{w}: vector D
      \mathbf{y}: vector N
      \sigma: positive
    let:
      - '\mathbf{x}^{(n)}=X_{:,n}'
    errata:
      - quote: '\beta^2'
        let: '\beta=\sigma^2'
        holds: '\mathcal{N}(t;m,\square)=\frac{1}{\sqrt{2\pi}\sigma}\exp\left(-\frac{(t-m)^2}{2\sigma^2}\right)'
        correction: '\sigma^2'
        kind: typo
        why:
          en: >-
            One variance is written in three ways: $\beta$, then $\beta^2$, then $\sigma^2$. The density that follows
            has variance $\sigma^2$, so read $\beta=\sigma^2$ throughout. The best weights do not depend on it.
          zh: 同一个方差先后写成了 $\beta$、$\beta^2$ 和 $\sigma^2$。后面的密度函数的方差是 $\sigma^2$，应统一为 $\beta=\sigma^2$。最优权重与方差无关，结论不变。
      - quote: '(y^{(n)}-\mathbb{w}^T\mathbb{x})^2'
        occurrence: all
        symbols:
          \mathbf{x}: vector D
        holds: '\sum_{n=1}^N\square=\|\mathbf{y}-X^T\mathbf{w}\|^2'
        correction: '(y^{(n)}-\mathbf{w}^T\mathbf{x}^{(n)})^2'
        kind: typo
        why:
          en: >-
            The input loses its sample index, here and twice more. Each label goes with its own input; the norm at the
            end of the argument has this right.
          zh: 输入漏掉了样本上标，共三处。每个标签应与它自己的输入配对；推导末尾的范数形式是对的。
    supplied:
      en: |
        The post stops before the solution. Up to a constant, the log-likelihood is a negative multiple of the squared
        error, and its gradient is
        $$\frac{\partial}{\partial\mathbf{w}}\left(-\frac{1}{2\sigma^2}\|\mathbf{y}-X^T\mathbf{w}\|^2\right)=\frac{1}{\sigma^2}X(\mathbf{y}-X^T\mathbf{w}).$$
        The function is concave, so its maximum is where the gradient vanishes. If $XX^T$ is invertible, that is at
        $\mathbf{w}=(XX^T)^{-1}X\mathbf{y}$, the least-squares solution.
      zh: |
        原文没有写出最后的解。略去常数后，对数似然是平方误差的负倍数，其梯度为
        $$\frac{\partial}{\partial\mathbf{w}}\left(-\frac{1}{2\sigma^2}\|\mathbf{y}-X^T\mathbf{w}\|^2\right)=\frac{1}{\sigma^2}X(\mathbf{y}-X^T\mathbf{w}).$$
        它是凹函数，最大值在梯度为零处取得。若 $XX^T$ 可逆，该点就是最小二乘解 $\mathbf{w}=(XX^T)^{-1}X\mathbf{y}$。
      confirm:
        - quote: '\mathbf{w}=(XX^T)^{-1}X\mathbf{y}'
          implies: '\frac{\partial}{\partial\mathbf{w}}\|\mathbf{y}-X^T\mathbf{w}\|^2=0'

  2-6:
    problem:
      en: >-
        Estimate the mean $\mu$ of $\mathcal{N}(\mu,\sigma^2)$ from samples $x_1,\dots,x_N$: by maximum likelihood, and
        by maximum a posteriori with the prior $\mathcal{N}(\mu_0,\sigma_0^2)$.
      zh: 由样本 $x_1,\dots,x_N$ 估计 $\mathcal{N}(\mu,\sigma^2)$ 的均值 $\mu$：先求最大似然估计，再求先验为 $\mathcal{N}(\mu_0,\sigma_0^2)$ 时的最大后验估计。
    symbols:
      N: integer >= 1
      \sigma: positive
      \sigma_0: positive
    errata:
      - quote: '-\frac{1}{2v^2}\mathbb{w}^T\mathbb{w}'
        correction: '-\frac{1}{2\sigma_0^2}(\mu-\mu_0)^2'
        kind: step
        why:
          en: >-
            This is the prior of a regression, centred at zero. The question's prior is centred at $\mu_0$, so copying
            the ridge solution would lose the term in $\mu_0$.
          zh: 这是回归问题中以零为中心的先验。本题先验的中心是 $\mu_0$，照搬岭回归的解会漏掉含 $\mu_0$ 的一项。
    supplied:
      en: |
        The post gives neither estimate. The derivative of the log-likelihood is
        $$\frac{\partial}{\partial\mu}\left(-\sum_{n=1}^N\frac{(x_n-\mu)^2}{2\sigma^2}\right)=\frac{1}{\sigma^2}\left(\sum_{n=1}^Nx_n-N\mu\right),$$
        so the maximum-likelihood estimate is the sample mean $\frac1N\sum_{n=1}^Nx_n$. The prior adds
        $-\frac{\mu-\mu_0}{\sigma_0^2}$ to the derivative, and the zero moves to the maximum a posteriori estimate
        $$\frac{\sigma_0^2\sum_{n=1}^Nx_n+\sigma^2\mu_0}{N\sigma_0^2+\sigma^2}.$$
        This is a weighted average of the sample mean and the prior mean, and it nears the sample mean as $N$ grows.
      zh: |
        原文两个估计都没有给出。对数似然的导数为
        $$\frac{\partial}{\partial\mu}\left(-\sum_{n=1}^N\frac{(x_n-\mu)^2}{2\sigma^2}\right)=\frac{1}{\sigma^2}\left(\sum_{n=1}^Nx_n-N\mu\right),$$
        所以最大似然估计是样本均值 $\frac1N\sum_{n=1}^Nx_n$。先验使导数多出一项 $-\frac{\mu-\mu_0}{\sigma_0^2}$，其零点即最大后验估计
        $$\frac{\sigma_0^2\sum_{n=1}^Nx_n+\sigma^2\mu_0}{N\sigma_0^2+\sigma^2}.$$
        它是样本均值与先验均值的加权平均，$N$ 越大越接近样本均值。
      confirm:
        - quote: '\frac1N\sum_{n=1}^Nx_n'
          holds: '\sum_{k=1}^N\left(x_k-\square\right)=0'
        - quote: '\frac{\sigma_0^2\sum_{n=1}^Nx_n+\sigma^2\mu_0}{N\sigma_0^2+\sigma^2}'
          holds: '\frac{1}{\sigma^2}\sum_{k=1}^N\left(x_k-\square\right)=\frac{\square-\mu_0}{\sigma_0^2}'
    confirm:
      - quote: 'P(\mathbb{w}|X,\mathbb{y};v,\sigma)\propto P(\mathbb{y}|X,\mathbb{w};\sigma)P(\mathbb{w};v)'
        reads: 'P(w|y)P(y)=P(y|w)P(w)'
        holds: itself
        kind: step
        why:
          en: >-
            Bayes' rule. The factor left out is $P(y)$, which does not depend on the weights.
          zh: 贝叶斯公式；略去的因子是 $P(y)$，它与权重无关。
      - quote: 'logP(\mathbb{w}|X,\mathbb{y};v,\sigma)\propto logP(\mathbb{y}|X,\mathbb{w},\sigma)+logP(\mathbb{w};v)'
        reads: '\log P(w|y)+\log P(y)=\log P(y|w)+\log P(w)'
        holds: itself
        kind: step
        why:
          en: >-
            Between logarithms the sign means equal up to an added constant.
          zh: 对数之间的这个符号表示只差一个常数项。
      - quote: 'logP(\mathbb{y}|X,\mathbb{w},\sigma)+logP(\mathbb{w};v)\propto -\frac{1}{2\sigma^2}||\mathbb{y}-X^T\mathbb{w}||^2-\frac{1}{2v^2}\mathbb{w}^T\mathbb{w}'
        symbols:
          v: positive
        reads: '\frac{\partial}{\partial w}\left(-\frac{1}{2\sigma^2}\sum_{n=1}^N(y_n-wx_n)^2-\frac{w^2}{2v^2}\right)'
        equals: '\frac{\partial}{\partial w}\left(\sum_{n=1}^N\ln\mathcal{N}(y_n;wx_n,\sigma^2)+\ln\mathcal{N}(w;0,v^2)\right)'
        kind: step
        why:
          en: >-
            For one weight with the post's prior, both sides have the same derivative.
          zh: 取单个权重和原文的先验，两边的导数相同。

  2-11:
    problem:
      en: Give the bags of one-, two- and three-character features of 我打了张三 and 张三打了我, and compare them.
      zh: 写出“我打了张三”与“张三打了我”的一元、二元、三元词袋，并加以比较。
    errata:
      - quote: 根据当前一个字来判断下一个字
        correction: 根据各字的频率来判断下一个字
        kind: step
        why:
          en: The post has a unigram model predict a character from the one before it. That is a bigram model; a unigram model uses no context.
          zh: 由前一个字预测后一个字的是二元模型；一元模型完全不看上下文。
    supplied:
      en: |
        The post splits only the first sentence. With the same start and end marks, the second has the unigrams
        `$ 张 三 打 了 我 #`, the bigrams `$张 张三 三打 打了 了我 我#` and the trigrams `$张三 张三打 三打了 打了我 了我#`.
        The two unigram bags are the same, so they cannot tell who hit whom. The bigram bags share only 张三 and 打了,
        and the trigram bags share nothing.
      zh: |
        原文只切分了第一句。沿用同样的起止符，第二句的一元特征是 `$ 张 三 打 了 我 #`，二元特征是 `$张 张三 三打 打了 了我 我#`，三元特征是 `$张三 张三打 三打了 打了我 了我#`。两句的一元词袋完全相同，分不出谁打了谁；二元词袋只有“张三”“打了”相同；三元词袋没有相同的特征。

  2-12:
    problem:
      en: >-
        From nine true labels $t$ and predictions $s$, find each class's precision $P(c)$ and recall $R(c)$, and their
        macro and micro averages.
      zh: 已知九个真实标签 $t$ 和预测标签 $s$，求各类的精确率 $P(c)$、召回率 $R(c)$，以及宏平均和微平均。
    let:
      - 't=(1,1,2,2,2,3,3,3,3)'
      - 's=(1,2,2,2,3,3,3,1,2)'
      - 'P(c)=\frac{\sum_{i=1}^9[t_i=c][s_i=c]}{\sum_{i=1}^9[s_i=c]}'
      - 'R(c)=\frac{\sum_{i=1}^9[t_i=c][s_i=c]}{\sum_{i=1}^9[t_i=c]}'
    errata:
      - quote: '\frac{1}{3}(\frac{1}{2}+\frac{1}{2}+\frac{1}{3})'
        equals: '\frac{P(1)+P(2)+P(3)}{3}'
        correction: '\frac{1}{3}(\frac{1}{2}+\frac{1}{2}+\frac{2}{3})'
        kind: typo
        why:
          en: >-
            The precision of class 3 was just found to be $\frac23$, and is miscopied. As printed the mean would be
            $\frac49$; the stated result $\frac59$ is right.
          zh: 刚算出第 3 类的精确率是 $\frac23$，这里抄错了。照原式算得 $\frac49$；所写的结果 $\frac59$ 是对的。
    confirm:
      - {quote: '\frac{1}{1+1}=1/2', occurrence: 1 of 2, equals: P(1)}
      - {quote: '\frac{1+1}{1+1+1+1}=1/2', occurrence: 1 of 2, equals: P(2)}
      - {quote: '\frac{1+1}{1+1+1}=2/3', occurrence: 1 of 2, equals: P(3)}
      - {quote: '\frac{1}{1+1}=1/2', occurrence: 2 of 2, equals: R(1)}
      - {quote: '\frac{1+1}{1+1+1}=2/3', occurrence: 2 of 2, equals: R(2)}
      - {quote: '\frac{1+1}{1+1+1+1}=1/2', occurrence: 2 of 2, equals: R(3)}
      - quote: '\frac{1}{3}(\frac{1}{2}+\frac{2}{3}+\frac{1}{2})=5/9'
        equals: '\frac{R(1)+R(2)+R(3)}{3}'
      - quote: '\frac{(1+0+1+1+0+1+1+0+0)}{9}=5/9'
        equals: '\frac19\sum_{i=1}^9[t_i=s_i]'
    supplied:
      en: |
        The post leaves out the F1 value of each class:
        $$\frac{2P(1)R(1)}{P(1)+R(1)}=\frac12,\qquad\frac{2P(2)R(2)}{P(2)+R(2)}=\frac47,\qquad\frac{2P(3)R(3)}{P(3)+R(3)}=\frac47.$$
        Its macro F1 is the harmonic mean of the macro precision and recall. Some libraries average the three values
        instead, and report $\frac13(\frac12+\frac47+\frac47)=\frac{23}{42}$.
      zh: |
        原文没有给出各类的 F1 值：
        $$\frac{2P(1)R(1)}{P(1)+R(1)}=\frac12,\qquad\frac{2P(2)R(2)}{P(2)+R(2)}=\frac47,\qquad\frac{2P(3)R(3)}{P(3)+R(3)}=\frac47.$$
        原文的宏平均 F1 是宏精确率与宏召回率的调和平均。有些程序库改取这三个值的算术平均，结果是 $\frac13(\frac12+\frac47+\frac47)=\frac{23}{42}$。

  3-1:
    problem:
      en: Show that $\mathbf{w}$ is orthogonal to the plane $\mathbf{w}^T\mathbf{x}+b=0$.
      zh: 证明 $\mathbf{w}$ 与平面 $\mathbf{w}^T\mathbf{x}+b=0$ 正交。
    symbols:
      \mathbf{w}: vector D
      \mathbf{x}_1: vector D
      \mathbf{x}_2: vector D
    assume:
      - '\mathbf{w}^T\mathbf{x}_1+b=0'
      - '\mathbf{w}^T\mathbf{x}_2+b=0'
    confirm:
      - quote: '\mathbb{w}^T(\mathbb{x_1}-\mathbb{x_2})=0'
        holds: itself

  3-2:
    problem:
      en: Find the distance from a point $\mathbf{x}$ to the plane $\mathbf{w}^T\mathbf{x}+b=0$.
      zh: 求点 $\mathbf{x}$ 到平面 $\mathbf{w}^T\mathbf{x}+b=0$ 的距离。
    symbols:
      \mathbf{w}: vector D
      \mathbf{x}: vector D
    errata:
      - quote: 'd=\frac{Ax_1+Bx_2+Cx_3}{\sqrt{A^2+B^2+C^2}}'
        let: 't=\frac{Ax_1+Bx_2+Cx_3+b}{A^2+B^2+C^2}'
        equals: '\sqrt{(tA)^2+(tB)^2+(tC)^2}'
        correction: 'd=\frac{|Ax_1+Bx_2+Cx_3+b|}{\sqrt{A^2+B^2+C^2}}'
        kind: step
        why:
          en: >-
            The absolute value and the offset $b$ are missing, so this "distance" can be negative. The foot of the
            perpendicular is reached by subtracting $t$ times the normal $(A,B,C)$, and the distance is the length of
            that move. The statement to be proved is true.
          zh: 漏掉了绝对值和偏置 $b$，这样的“距离”可能是负数。从该点减去法向量 $(A,B,C)$ 的 $t$ 倍就到达垂足，距离是这段位移的长度。要证的结论本身是对的。
    supplied:
      en: |
        The post quotes the formula that it is asked to prove. Move from the point along the normal, and let
        $\mathbf{z}=\mathbf{x}-\frac{\mathbf{w}^T\mathbf{x}+b}{\|\mathbf{w}\|^2}\mathbf{w}$. Then
        $\mathbf{w}^T\mathbf{z}+b=0$, so $\mathbf{z}$ is the foot of the perpendicular, and the distance is
        $$\|\mathbf{x}-\mathbf{z}\|=\frac{|\mathbf{w}^T\mathbf{x}+b|}{\|\mathbf{w}\|}.$$
      zh: |
        原文直接引用了要证明的公式。从该点沿法向量移动，令 $\mathbf{z}=\mathbf{x}-\frac{\mathbf{w}^T\mathbf{x}+b}{\|\mathbf{w}\|^2}\mathbf{w}$，则 $\mathbf{w}^T\mathbf{z}+b=0$，即 $\mathbf{z}$ 是垂足，所以距离为
        $$\|\mathbf{x}-\mathbf{z}\|=\frac{|\mathbf{w}^T\mathbf{x}+b|}{\|\mathbf{w}\|}.$$

  3-3:
    problem:
      en: Show that the weights of a linear classifier are a linear combination of the samples, the columns of $X$.
      zh: 证明线性分类器的权重可由样本（$X$ 的各列）线性表出。
    symbols:
      X: matrix D x N
      \mathbf{w}: vector D
      \mathbf{y}: vector N
    errata:
      - quote: '\mathbb{w}=(XX^T)^{-1}\mathbb{y}'
        implies: 'X(\mathbf{y}-X^T\mathbf{w})=0'
        correction: '\mathbf{w}=(XX^T)^{-1}X\mathbf{y}'
        kind: step
        why:
          en: >-
            A factor $X$ is lost; without it the product is not even defined unless there are as many samples as
            features. The conclusion survives, but this argument covers only the least-squares classifier.
          zh: 漏掉了因子 $X$；除非样本数恰好等于特征数，否则原式连乘法都无法进行。结论仍然成立，不过这个论证只适用于最小二乘分类器。
      - quote: 当样本数大于特征数的时候
        correction: 当 $X$ 的各行线性无关的时候
        kind: step
        why:
          en: >-
            The post takes $XX^T$ to be invertible whenever samples outnumber features. It is so only when the rows of $X$ are independent.
            Two proportional features make it singular however many samples there are.
          zh: 样本多于特征还不够：只有 $X$ 的各行线性无关时 $XX^T$ 才可逆。若两个特征成比例，样本再多它也是奇异的。
    confirm:
      - quote: 'X\mathbb{p}=0'
        let: '\mathbf{p}=\mathbf{y}-X^T\mathbf{w}'
        implies: '\frac{\partial}{\partial\mathbf{w}}\|\mathbf{y}-X^T\mathbf{w}\|^2=0'
        kind: step
        why:
          en: This is the condition for least squares, which the post assumes without saying so.
          zh: 这是最小二乘的条件，原文默认了这一点。
      - quote: 'X(\mathbb{y}-X^T\mathbb{w})=0'
        implies: '\frac{\partial}{\partial\mathbf{w}}\|\mathbf{y}-X^T\mathbf{w}\|^2=0'
        kind: step

  3-4:
    problem:
      en: Show that the decision regions of a linear classifier are convex.
      zh: 证明线性分类器的决策区域是凸集。
    symbols:
      \mathbf{w}_c: vector D
      \mathbf{w}_{\tilde{c}}: vector D
      \mathbf{x}_1: vector D
      \mathbf{x}_2: vector D
      \rho: real > 0, < 1
    assume:
      - '\mathbf{w}_c^T\mathbf{x}_1>\mathbf{w}_{\tilde{c}}^T\mathbf{x}_1'
      - '\mathbf{w}_c^T\mathbf{x}_2>\mathbf{w}_{\tilde{c}}^T\mathbf{x}_2'
    confirm:
      - quote: '\mathbb{w}_c^T(\rho\mathbb{x}_1+(1-\rho)\mathbb{x}_2)>\mathbb{w}_{\tilde{c}}^T(\rho\mathbb{x}_1+(1-\rho)\mathbb{x}_2)'
        holds: itself

  3-5:
    problem:
      en: >-
        Show that several classes are linearly separable if each can be separated from all the rest, but need not be if
        only each pair can be separated.
      zh: 证明：若每一类都能与其余各类线性分开，则多类数据线性可分；若只是两两可分，则未必。
    errata:
      - quote: 'n\in\{1,2,...,N\}'
        correction: 'n\in\{i:y^{(i)}=c\}'
        kind: step
        why:
          en: >-
            Class $c$ should win only on its own samples. Even so, this inequality is what has to be proved: the post
            starts from it, and never uses the hypothesis.
          zh: 第 $c$ 类只应在本类样本上得分最高。即便如此，这个不等式也正是要证的结论：原文从它出发，始终没有用到题设。
    supplied:
      en: |
        (1) Each class has an affine score that is positive on its own samples and negative on all others. On any sample,
        then, the right class has the only positive score, and so the largest.

        (2) Take the classes $\{(0,0,0),(1,0,1)\}$, $\{(1,0,0),(0,1,1)\}$ and $\{(0,1,0),(0,0,1)\}$. They are the ends of
        three segments that do not meet, so a plane separates each pair. Give them any affine scores: let
        $f(x,y,z)=a_1x+a_2y+a_3z+a_0$, $g(x,y,z)=b_1x+b_2y+b_3z+b_0$ and $h(x,y,z)=c_1x+c_2y+c_3z+c_0$. Then
        $$\begin{aligned}&(f(1,0,1)-g(1,0,1))+(f(0,0,0)-h(0,0,0))\\&+(g(0,1,1)-h(0,1,1))+(g(1,0,0)-f(1,0,0))\\&+(h(0,0,1)-f(0,0,1))+(h(0,1,0)-g(0,1,0))=0.\end{aligned}$$
        To classify all six points correctly, each of the six brackets would have to be positive.
      zh: |
        （1）每一类都有一个仿射得分函数，在本类样本上为正，在其余样本上为负。于是对任一样本，只有正确类别的得分为正，它自然最大。

        （2）取三类点 $\{(0,0,0),(1,0,1)\}$、$\{(1,0,0),(0,1,1)\}$、$\{(0,1,0),(0,0,1)\}$。它们是三条互不相交的线段的端点，因此两两可用平面分开。任给三个仿射得分函数，令 $f(x,y,z)=a_1x+a_2y+a_3z+a_0$，$g(x,y,z)=b_1x+b_2y+b_3z+b_0$，$h(x,y,z)=c_1x+c_2y+c_3z+c_0$，则
        $$\begin{aligned}&(f(1,0,1)-g(1,0,1))+(f(0,0,0)-h(0,0,0))\\&+(g(0,1,1)-h(0,1,1))+(g(1,0,0)-f(1,0,0))\\&+(h(0,0,1)-f(0,0,1))+(h(0,1,0)-g(0,1,0))=0.\end{aligned}$$
        而要把六个点都分对，六个括号必须全为正。
    confirm:
      - quote: '\sum_{n=1}^N(\mathbb{w_c}^T\mathbb{x}^{(n)}-\mathbb{w_{\tilde{c}}}^T\mathbb{x}^{(n)})>0'
        symbols:
          N: integer >= 1
          d: positive vector N
        reads: '\sum_{n=1}^Nd_n>0'
        holds: itself
        kind: step
        why:
          en: It does follow from the post's assumption, by which each difference $d_n$ of two scores is positive.
          zh: 它确实可由原文的假设推出：按该假设，两个得分之差 $d_n$ 都是正的。
      - quote: 'X^T\mathbb{w_c}-X^T\mathbb{w_{\tilde{c}}}>0'
        symbols:
          X: matrix D x N
          \mathbf{u}: vector D
          \mathbf{v}: vector D
        assume: '\mathbf{u}^TX_{:,n}>\mathbf{v}^TX_{:,n}'
        reads: '(X^T\mathbf{u}-X^T\mathbf{v})_n>0'
        holds: itself
        kind: step
        why:
          en: The same assumption again, entry by entry, for the weights $\mathbf{u}$ and $\mathbf{v}$.
          zh: 仍是同一个假设，写成了逐项比较；$\mathbf{u}$、$\mathbf{v}$ 是两类的权重。

  3-6:
    problem:
      en: Can logistic regression be trained with the squared loss $(y-\sigma(\mathbf{w}^T\mathbf{x}))^2$?
      zh: 能否用平方损失 $(y-\sigma(\mathbf{w}^T\mathbf{x}))^2$ 训练 Logistic 回归？
    let: '\sigma(z)=\frac{1}{1+e^{-z}}'
    supplied:
      en: |
        It can, but it trains badly. Write $z$ for the score $\mathbf{w}^T\mathbf{x}$; the gradient by $\mathbf{w}$ is
        $\mathbf{x}$ times
        $$\frac{\partial}{\partial z}(y-\sigma(z))^2=-2(y-\sigma(z))\sigma(z)(1-\sigma(z)).$$
        The factor $\sigma(z)(1-\sigma(z))$ is nearly zero whenever the model is confident, even when it is confidently
        wrong. Nor is the loss convex: for the label 0 its second derivative is
        $$\frac{\partial^2}{\partial z^2}\sigma(z)^2=2\sigma(z)^2(1-\sigma(z))(2-3\sigma(z)),$$
        which is negative once the output passes $\frac23$. Cross-entropy has neither fault:
        $$\frac{\partial}{\partial z}\left(-y\ln\sigma(z)-(1-y)\ln(1-\sigma(z))\right)=\sigma(z)-y.$$
      zh: |
        可以，但训练效果不好。用 $z$ 表示得分 $\mathbf{w}^T\mathbf{x}$，损失对 $\mathbf{w}$ 的梯度是 $\mathbf{x}$ 乘以
        $$\frac{\partial}{\partial z}(y-\sigma(z))^2=-2(y-\sigma(z))\sigma(z)(1-\sigma(z)).$$
        只要模型很有把握，因子 $\sigma(z)(1-\sigma(z))$ 就接近零，哪怕它判断错了。这个损失也不是凸函数：标签为 0 时，二阶导数
        $$\frac{\partial^2}{\partial z^2}\sigma(z)^2=2\sigma(z)^2(1-\sigma(z))(2-3\sigma(z))$$
        在输出超过 $\frac23$ 后为负。交叉熵没有这两个缺点：
        $$\frac{\partial}{\partial z}\left(-y\ln\sigma(z)-(1-y)\ln(1-\sigma(z))\right)=\sigma(z)-y.$$

  3-10:
    problem:
      en: Show that separable data have exactly one separating plane of largest margin.
      zh: 证明线性可分的数据恰有一个间隔最大的分割超平面。
    symbols:
      \mathbf{u}: vector D
      \mathbf{v}: vector D
    errata:
      - quote: 'max_{a,b}'
        correction: '\max_{\mathbf{w},b}'
        kind: typo
        why:
          en: There is no $a$ in the problem. The margin is maximised over the weights and the offset.
          zh: 问题中没有 $a$，应当对权重和偏置求最大值。
    supplied:
      en: |
        The post refers to a proof elsewhere. The task is to minimise $\|\mathbf{w}\|$ while every sample has a
        functional margin of at least 1. The feasible set is closed and, as the data are separable, not empty. With both
        classes present a bound on the weights also bounds the offset, so a minimum exists.

        Suppose that two solutions have the weights $\mathbf{u}$ and $\mathbf{v}$. The constraints are linear, so their
        midpoint is feasible too, and
        $$\left\|\frac{\mathbf{u}+\mathbf{v}}{2}\right\|^2=\frac{\|\mathbf{u}\|^2+\|\mathbf{v}\|^2}{2}-\frac{\|\mathbf{u}-\mathbf{v}\|^2}{4}.$$
        The midpoint would be strictly better unless the weights agree. At the optimum the nearest sample of each class
        has a margin of exactly 1, or the weights could be shortened; this fixes the offset.
      zh: |
        原文只给了别处证明的链接。问题等价于：在每个样本的函数间隔至少为 1 的约束下，使 $\|\mathbf{w}\|$ 最小。可行域是闭集，由数据可分知它非空；两类样本都存在时，权重有界则偏置也有界，所以最小值存在。

        设两个最优解的权重为 $\mathbf{u}$ 和 $\mathbf{v}$。约束是线性的，它们的中点也可行，并且
        $$\left\|\frac{\mathbf{u}+\mathbf{v}}{2}\right\|^2=\frac{\|\mathbf{u}\|^2+\|\mathbf{v}\|^2}{2}-\frac{\|\mathbf{u}-\mathbf{v}\|^2}{4}.$$
        除非两个权重相同，中点都会严格更优。在最优解处，每一类中最近的样本的间隔恰为 1，否则权重还能缩短；偏置由此唯一确定。

  4-1:
    problem:
      en: Why does a sigmoid unit learn more slowly when its inputs are all positive?
      zh: 输入恒为正时，Sigmoid 神经元为什么收敛得更慢？
    let: '\sigma(z)=\frac{1}{1+e^{-z}}'
    claims:
      - claim: '\frac{d}{dz}\sigma(z)\le\sigma(0)(1-\sigma(0))'
        why:
          en: >-
            The sigmoid is steepest at zero, as the post says.
          zh: 如原文所说，Sigmoid 函数在零点最陡。
      - claim: '\frac{\partial}{\partial u}\sigma(ux+vy+b)\cdot\frac{\partial}{\partial v}\sigma(ux+vy+b)\ge0'
        symbols:
          x: positive
          y: positive
        why:
          en: >-
            A reason that the post omits: with positive inputs $x$ and $y$, the weights $u$ and $v$ can only move the
            same way, so descent zigzags.
          zh: 原文未提的另一个原因：输入 $x$、$y$ 都为正时，权重 $u$、$v$ 只能同增同减，下降路径因而曲折。

  4-2:
    problem:
      en: Compute XOR with two hidden ReLU units and one output unit.
      zh: 用两个 ReLU 隐藏单元和一个输出单元实现异或。
    supplied:
      en: |
        The post only links to a program. Both hidden units add the two inputs, with the biases 0 and $-1$, and the output
        weighs them by 1 and $-2$. So let $f(a,b)=\max(0,a+b)-2\max(0,a+b-1)$. Then $f(0,0)=0$, $f(0,1)=1$, $f(1,0)=1$
        and $f(1,1)=0$, as required. A ReLU on the output changes none of these values.
      zh: |
        原文只给了程序的链接。两个隐藏单元都把两个输入相加，偏置分别取 0 和 $-1$，输出层的权重取 1 和 $-2$。即令 $f(a,b)=\max(0,a+b)-2\max(0,a+b-1)$，则 $f(0,0)=0$，$f(0,1)=1$，$f(1,0)=1$，$f(1,1)=0$，正是异或。输出层再加 ReLU 也不改变这些值。

  4-3:
    problem:
      en: Explain dying ReLU units. The answer starts from the cross-entropy when the label is 0 and the prediction nears 1.
      zh: 解释 ReLU 神经元的“死亡”。解答中用到标签为 0、预测值趋于 1 时的交叉熵。
    errata:
      - quote: 'loss=-\infty'
        equals: '\lim_{p\to1^-}\left(-\ln(1-p)\right)'
        correction: 'loss=+\infty'
        kind: step
        why:
          en: >-
            Cross-entropy is never negative: a confident wrong prediction costs $+\infty$ whichever the label. The rest
            of the argument already assumes this.
          zh: 交叉熵不会是负数：无论标签是什么，完全判错的损失都是 $+\infty$。后面的论述其实也是按此进行的。
    confirm:
      - quote: 'loss=+\infty'
        equals: '\lim_{p\to0^+}\left(-\ln p\right)'
        kind: step
      - quote: 'loss(y,\hat{y})=-(ylog\hat{y}+(1-y)log(1-\hat{y}))'
        symbols:
          \hat{y}: real > 0, < 1
        equals: '-\log\left(\hat{y}^y(1-\hat{y})^{1-y}\right)'
        kind: step
        why:
          en: >-
            The negative logarithm of the probability of the label.
          zh: 即标签的概率的负对数。
      - quote: 'loss=-log1'
        equals: '\lim_{p\to1^-}\left(-\log p\right)'
        kind: step
      - quote: 'loss=0'
        equals: '\lim_{p\to0^+}\left(-\log(1-p)\right)'
        kind: step

  4-4:
    problem:
      en: Differentiate Swish, $x\sigma(\beta x)$, and GELU, $x\Phi(x)$. The post takes $\beta=1$.
      zh: 求 Swish 函数 $x\sigma(\beta x)$ 与 GELU 函数 $x\Phi(x)$ 的导数。原文取 $\beta=1$。
    let:
      - '\sigma(x)=\frac{1}{1+e^{-x}}'
      - '\Phi(x)=\frac12\left(1+\operatorname{erf}\left(\frac{x}{\sqrt2}\right)\right)'
    errata:
      - quote: '\frac{(x+1)e^{-1}+1}{(e^{-x}+1)^2}'
        equals: '\frac{d}{dx}\left(x\sigma(x)\right)'
        correction: '\frac{(x+1)e^{-x}+1}{(e^{-x}+1)^2}'
        kind: result
        why:
          en: >-
            The exponent in the numerator is $-x$, not $-1$. The two formulas agree at $x=\pm1$, but the printed one
            grows without bound, while the slope of Swish tends to 1.
          zh: 分子中的指数应为 $-x$ 而不是 $-1$。两式在 $x=\pm1$ 处碰巧相等，但原式会无限增大，而 Swish 的斜率趋于 1。
    supplied:
      en: |
        The post leaves out GELU. The derivative of the normal distribution function $\Phi$ is the normal density, so the
        product rule gives
        $$\frac{d}{dx}\left(x\Phi(x)\right)=\Phi(x)+\frac{x}{\sqrt{2\pi}}e^{-x^2/2}.$$
        For Swish with any $\beta$, the same rule gives
        $$\frac{d}{dx}\left(x\sigma(\beta x)\right)=\sigma(\beta x)+\beta x\sigma(\beta x)(1-\sigma(\beta x)).$$
      zh: |
        原文漏掉了 GELU。标准正态分布函数 $\Phi$ 的导数是正态密度，由乘积法则得
        $$\frac{d}{dx}\left(x\Phi(x)\right)=\Phi(x)+\frac{x}{\sqrt{2\pi}}e^{-x^2/2}.$$
        对一般的 $\beta$，同理可得 Swish 的导数
        $$\frac{d}{dx}\left(x\sigma(\beta x)\right)=\sigma(\beta x)+\beta x\sigma(\beta x)(1-\sigma(\beta x)).$$

  4-5:
    problem:
      en: Count the parameters of a network with $m^{(0)}$ inputs, $L$ hidden layers of $N/L$ units each, and one output.
      zh: 网络有 $m^{(0)}$ 个输入、$L$ 个各含 $N/L$ 个单元的隐藏层和一个输出，求参数个数。
    symbols:
      m^{(0)}: integer >= 1
      L: integer >= 1
      k: integer >= 1
    errata:
      - quote: 'm^{(0)}\frac{N}{L}+(L-1)(\frac{N}{L})^2+\frac{N}{L}+(N+1)+m^{(0)}'
        let: 'N=kL'
        equals: '(m^{(0)}+1)k+\sum_{l=2}^{L}(k+1)k+(k+1)'
        correction: 'm^{(0)}\frac{N}{L}+(L-1)(\frac{N}{L})^2+\frac{N}{L}+(N+1)'
        kind: result
        why:
          en: >-
            The last term gives biases to the inputs, which have none. Count layer by layer, with $k$ units in each:
            a unit has one weight for each unit of the layer before, and one bias.
          zh: 最后一项给输入也算了偏置，而输入没有偏置。设每层有 $k$ 个单元，逐层计数：每个单元对前一层的每个单元各有一个权重，另有一个偏置。

  4-7:
    problem:
      en: Why is the bias $b$ left out of the penalty on the weights?
      zh: 为什么不对偏置 $b$ 进行正则化？
    let: '\sigma(z)=\frac{1}{1+e^{-z}}'
    errata:
      - quote: '是直接约掉的'
        correction: '只改变导数取最大值的位置'
        kind: step
        why:
          en: >-
            The bias drops out of the derivative only for a linear unit. Behind an activation it shifts the place where
            the unit is steep, but it cannot make the unit steeper, so the conclusion stands.
          zh: 只有线性单元求导后偏置才会消失。经过激活函数后，偏置会移动函数陡峭的位置，但不能使它更陡，所以结论不变。
    claims:
      - claim: '\frac{\partial}{\partial x}\sigma(wx+b)=w\sigma(wx+b)(1-\sigma(wx+b))'
        why:
          en: >-
            The derivative by the input still holds $b$.
          zh: 对输入的导数中仍含有 $b$。
      - claim: '\left|\frac{\partial}{\partial x}\sigma(wx+b)\right|\le\frac{|w|}{4}'
        why:
          en: >-
            Its bound depends on the weight alone.
          zh: 它的上界只取决于权重。

  4-8:
    problem:
      en: Why are the parameters not all started at zero?
      zh: 为什么不把参数全部初始化为零？
    let: '\sigma(z)=\frac{1}{1+e^{-z}}'
    claims:
      - claim: '\frac{\partial}{\partial u}(a\sigma(ux)+c\sigma(vx))=\frac{\partial}{\partial v}(a\sigma(ux)+c\sigma(vx))'
        assume:
          - 'u=v'
          - 'a=c'
        why:
          en: >-
            Two hidden units with equal weights in ($u$, $v$) and out ($a$, $c$) move the output alike, so under any
            loss they get equal gradients and stay equal.
          zh: 两个隐藏单元的输入权重（$u$、$v$）和输出权重（$a$、$c$）相同时，它们对输出的影响相同，无论用什么损失函数梯度都相同，因此始终无法区分。

  5-1:
    problem:
      en: Show that wide convolution is commutative.
      zh: 证明宽卷积满足交换律。
    symbols:
      i: integer >= 1
      j: integer >= 1
    supplied:
      en: |
        The post's formula breaks off. Take the entries of the kernel $W$ and the image $X$ to be zero outside their
        ranges. Sliding the rotated kernel over the padded image gives, at position $(i,j)$, the left side below.
        Substitute $s$ for $i+1-u$ and $t$ for $j+1-v$:
        $$\sum_{u=1}^{i}\sum_{v=1}^{j}w_{u,v}x_{i+1-u,j+1-v}=\sum_{s=1}^{i}\sum_{t=1}^{j}x_{s,t}w_{i+1-s,j+1-t}.$$
        The right side is the same entry with the parts of kernel and image exchanged.
      zh: |
        原文的公式没有写完。约定卷积核 $W$ 与图像 $X$ 在各自范围之外的元素为零。把旋转后的卷积核在补零的图像上滑动，位置 $(i,j)$ 处的输出就是下式左边。用 $s$ 代换 $i+1-u$，用 $t$ 代换 $j+1-v$：
        $$\sum_{u=1}^{i}\sum_{v=1}^{j}w_{u,v}x_{i+1-u,j+1-v}=\sum_{s=1}^{i}\sum_{t=1}^{j}x_{s,t}w_{i+1-s,j+1-t}.$$
        右边正是交换卷积核与图像之后同一位置的输出。
    excuses:
      - quote: 'X=\int'
        why:
          en: The formula breaks off.
          zh: 公式没有写完。

  5-3:
    problem:
      en: >-
        Find the cost of a 3×3 convolution from 256 to 256 channels on a 100×100 map, and the cost when a 1×1
        convolution first reduces the input to 64 channels.
      zh: 在 100×100 的特征图上做 256 通道到 256 通道的 3×3 卷积，求其开销；若先用 1×1 卷积降到 64 通道，开销又是多少？
    errata:
      - quote: '100×100×64'
        occurrence: 1 of 2
        holds: '\square\cdot3\cdot3\cdot256=5.89824\times10^9'
        correction: '100×100×256'
        kind: typo
        why:
          en: >-
            The question is miscopied. The answer uses 256 input channels, and with 64 there would be nothing for the
            1×1 convolution to reduce. Both counts are right for 256.
          zh: 题目抄错了。解答用的是 256 个输入通道；若输入只有 64 个通道，1×1 卷积就无维可降。按 256 计算，两个结果都对。
    confirm:
      - quote: '=5.89824\times 10^9'
        equals: '(100\cdot100\cdot256)\cdot(3\cdot3\cdot256)'
        why:
          en: The number of outputs, times the multiplications for each.
          zh: 输出的个数乘以每个输出所需的乘法次数。
      - quote: '1.6384\times 10^9'
        equals: '(100\cdot100\cdot64)\cdot256+(100\cdot100\cdot256)\cdot(3\cdot3\cdot64)'
    supplied:
      en: |
        The post leaves out the space cost. Biases aside, the direct convolution stores
        $3\times3\times256\times256=589824$ weights and $100\times100\times256=2560000$ outputs. With the 1×1 layer there
        are only $256\times64+3\times3\times64\times256=163840$ weights, but $100\times100\times(64+256)=3200000$ outputs,
        since the reduced map must be kept too.
      zh: |
        原文没有给出空间开销。不计偏置，直接卷积要存 $3\times3\times256\times256=589824$ 个权重和 $100\times100\times256=2560000$ 个输出。加入 1×1 卷积后，权重只有 $256\times64+3\times3\times64\times256=163840$ 个，但降维后的特征图也要保存，输出共 $100\times100\times(64+256)=3200000$ 个。
    excuses:
      - quote: 'Time\sim O(M^2'
        why:
          en: An order of growth, which no single value can confirm.
          zh: 这是增长阶，无法用具体数值检验。

  5-4:
    problem:
      en: Write the convolution of a 3×3 input with a 2×2 kernel as an affine map.
      zh: 把 2×2 卷积核对 3×3 输入的卷积写成仿射变换。
    supplied:
      en: |
        The post's answer was a figure, which is lost. Number the inputs $x_1,\dots,x_9$ and the kernel's entries
        $w_1,\dots,w_4$ row by row. Each row of the matrix places the kernel at one of its four positions:
        $$\begin{pmatrix}w_1&w_2&0&w_3&w_4&0&0&0&0\\0&w_1&w_2&0&w_3&w_4&0&0&0\\0&0&0&w_1&w_2&0&w_3&w_4&0\\0&0&0&0&w_1&w_2&0&w_3&w_4\end{pmatrix}\begin{pmatrix}x_1\\x_2\\x_3\\x_4\\x_5\\x_6\\x_7\\x_8\\x_9\end{pmatrix}=\begin{pmatrix}w_1x_1+w_2x_2+w_3x_4+w_4x_5\\w_1x_2+w_2x_3+w_3x_5+w_4x_6\\w_1x_4+w_2x_5+w_3x_7+w_4x_8\\w_1x_5+w_2x_6+w_3x_8+w_4x_9\end{pmatrix}.$$
        Add the bias to each entry. As is usual in neural networks, the kernel is not flipped.
      zh: |
        原文的答案是一幅图，已经丢失。把输入逐行编号为 $x_1,\dots,x_9$，卷积核逐行编号为 $w_1,\dots,w_4$。矩阵的每一行对应卷积核的一个位置：
        $$\begin{pmatrix}w_1&w_2&0&w_3&w_4&0&0&0&0\\0&w_1&w_2&0&w_3&w_4&0&0&0\\0&0&0&w_1&w_2&0&w_3&w_4&0\\0&0&0&0&w_1&w_2&0&w_3&w_4\end{pmatrix}\begin{pmatrix}x_1\\x_2\\x_3\\x_4\\x_5\\x_6\\x_7\\x_8\\x_9\end{pmatrix}=\begin{pmatrix}w_1x_1+w_2x_2+w_3x_4+w_4x_5\\w_1x_2+w_2x_3+w_3x_5+w_4x_6\\w_1x_4+w_2x_5+w_3x_7+w_4x_8\\w_1x_5+w_2x_6+w_3x_8+w_4x_9\end{pmatrix}.$$
        再给每个分量加上偏置即可。按神经网络的惯例，卷积核不翻转。

  5-7:
    problem:
      en: Which padding $P$ keeps the width $L$ under a convolution with kernel size $K$ and dilation $D$?
      zh: 卷积核大小为 $K$、膨胀率为 $D$ 时，两端各补多少个零（$P$）才能使宽度 $L$ 不变？
    symbols:
      K: odd integer >= 1
      D: integer >= 1
      L: integer >= 10
      P: real >= 0
    errata:
      - quote: '(P+1)^2=K+(K-1)\times(D-1)'
        implies: 'L+2P-(K+(K-1)(D-1))+1=L'
        correction: 'P=\frac{(K-1)D}{2}'
        kind: result
        why:
          en: >-
            The right side is the width of the dilated kernel. Padding adds $P$ zeros at each end, so the left side
            must be $2P+1$, not $(P+1)^2$.
          zh: 右边是膨胀后卷积核的有效宽度。两端各补 $P$ 个零，所以左边应是 $2P+1$，而不是 $(P+1)^2$。

  6-4:
    problem:
      en: Find the gradients of an LSTM's parameters, and explain why they vanish less.
      zh: 求 LSTM 各参数的梯度，并说明它为何能缓解梯度消失。
    let: '\sigma(z)=\frac{1}{1+e^{-z}}'
    confirm:
      - quote: '\frac{\partial L}{\partial W_f}=\sum_{t=1}^T(\delta_C^{(t)}\odot C^{(t-1)}\odot f^{(t)}\odot (1-f^{(t)}))(h^{(t-1)})^T'
        symbols:
          W_f: matrix 1 x N
          h^{(t)}: vector N
        let: 'f^{(t)}=\sigma(W_fh^{(t-1)}+a^{(t)})'
        equals: '\frac{\partial}{\partial W_f}\sum_{t=1}^T\delta_C^{(t)}C^{(t-1)}f^{(t)}'
        kind: step
        why:
          en: >-
            Checked for one cell, and so one row of $W_f$. At step $t$ it acts only through the product of the forget
            gate and the old cell. Here $\delta_C^{(t)}$ is the gradient that reaches the new cell, and $a^{(t)}$ the
            rest of the gate's input.
          zh: 对一个记忆单元（即 $W_f$ 的一行）核对。在第 $t$ 步，它只通过遗忘门与旧记忆的乘积起作用；$\delta_C^{(t)}$ 是传到新记忆的梯度，$a^{(t)}$ 是门的其余输入。
    supplied:
      en: |
        The post gives only the forget gate. For one unit, write $u$, $v$, $g$ and $o$ for the inputs of the forget gate,
        the input gate, the candidate and the output gate, and $c$ for the old cell. Let
        $C=\sigma(u)c+\sigma(v)\tanh(g)$ be the new cell, and let $H=\sigma(o)\tanh(C)$. Then
        $$\frac{\partial C}{\partial v}=\tanh(g)\sigma(v)(1-\sigma(v)),\qquad\frac{\partial C}{\partial g}=\sigma(v)(1-\tanh(g)^2),$$
        $$\frac{\partial H}{\partial o}=\tanh(C)\sigma(o)(1-\sigma(o)).$$
        As for the forget gate, multiply each by the gradient that reaches $C$ or $H$ and by the weight's own input, and
        sum over time. Along the cell itself, $\frac{\partial C}{\partial c}=\sigma(u)$: no weight matrix and no
        squashing function intervenes, so while the forget gate stays near 1 the gradient hardly shrinks.
      zh: |
        原文只给出了遗忘门。对单个单元，用 $u$、$v$、$g$、$o$ 表示遗忘门、输入门、候选状态和输出门的净输入，$c$ 表示旧记忆。令 $C=\sigma(u)c+\sigma(v)\tanh(g)$ 为新记忆，令 $H=\sigma(o)\tanh(C)$，则
        $$\frac{\partial C}{\partial v}=\tanh(g)\sigma(v)(1-\sigma(v)),\qquad\frac{\partial C}{\partial g}=\sigma(v)(1-\tanh(g)^2),$$
        $$\frac{\partial H}{\partial o}=\tanh(C)\sigma(o)(1-\sigma(o)).$$
        与遗忘门一样，把它们乘以传到 $C$ 或 $H$ 的梯度，再乘以该权重的输入，对时间求和即可。沿记忆单元本身有 $\frac{\partial C}{\partial c}=\sigma(u)$，其间既没有权重矩阵也没有饱和函数，所以只要遗忘门接近 1，梯度就几乎不衰减。

  7-1:
    problem:
      en: Why should the learning rate $\alpha$ grow in proportion to the batch size $K$?
      zh: 学习率 $\alpha$ 为何应随批量大小 $K$ 成比例增大？
    symbols:
      K: integer >= 1
      m: integer >= 1
    supplied:
      en: |
        The post breaks off after the update rule. Write $g_n$ for the gradient on sample $n$, and suppose that it hardly
        changes over a few steps. Then $m$ steps with batches of size $K$ move the parameters by
        $$\sum_{j=1}^{m}\frac{\alpha}{K}\sum_{i=1}^{K}g_{(j-1)K+i}=\frac{m\alpha}{mK}\sum_{n=1}^{mK}g_n.$$
        The right side is one step with a batch $m$ times as large and a rate $m$ times as high. Keeping $\alpha/K$ fixed
        thus keeps each sample's influence fixed. The rule fails for very large batches, where the gradient does change
        within a step.
      zh: |
        原文写出更新公式后就中断了。用 $g_n$ 表示第 $n$ 个样本上的梯度，并假定它在几步之内几乎不变。那么以批量 $K$ 走 $m$ 步，参数的改变量为
        $$\sum_{j=1}^{m}\frac{\alpha}{K}\sum_{i=1}^{K}g_{(j-1)K+i}=\frac{m\alpha}{mK}\sum_{n=1}^{mK}g_n.$$
        右边正是批量和学习率都扩大到 $m$ 倍时的一步。可见保持 $\alpha/K$ 不变，每个样本的影响就不变。批量过大时，梯度在一步之内已有明显变化，这条规则便不再适用。
    excuses:
      - quote: '\theta_t='
        why:
          en: The update rule of mini-batch gradient descent. It is a definition.
          zh: 这是小批量梯度下降的更新公式，属于定义。

  7-9:
    problem:
      en: Give the cross-entropy loss with smoothed labels.
      zh: 写出标签平滑后的交叉熵损失。
    confirm:
      - quote: '\mathcal{L}(\mathbb{\tilde{y}},f(\mathbb{x};\theta))=-\mathbb{\tilde{y}}^Tlogf(\mathbb{x};\theta)'
        symbols:
          q: vector K
          p: positive vector K
        reads: '-q^T\log p'
        equals: '-\sum_{k=1}^Kq_k\log p_k'
        why:
          en: >-
            This is the cross-entropy of the smoothed label $q$ and the outputs $p$. The post leaves $q$ unstated: with
            the smoothing $\epsilon$, the right class has $1-\epsilon$ and each other class $\epsilon/(K-1)$.
          zh: 这是平滑标签 $q$ 与输出 $p$ 的交叉熵。原文没有写出 $q$：平滑系数为 $\epsilon$ 时，正确类别取 $1-\epsilon$，其余各类取 $\epsilon/(K-1)$。

  8-1:
    problem:
      en: How many weights has an LSTM layer with $n$ hidden units and $d$ inputs?
      zh: 有 $n$ 个隐藏单元、$d$ 维输入的 LSTM 层有多少个权重？
    symbols:
      n: integer >= 1
      d: integer >= 1
    errata:
      - quote: 数量的平方等于参数数量
        reads: 'n^2'
        equals: '\sum_{g=1}^{4}\sum_{i=1}^{n}\left(\sum_{j=1}^{n}1+\sum_{k=1}^{d}1\right)'
        correction: '4n(n+d)'
        kind: result
        why:
          en: >-
            The post says that the number of weights is the square of the number of units. But the three gates and the
            candidate each have an $n\times n$ and an $n\times d$ matrix; the biases add $4n$ more. Only the quadratic
            growth is right.
          zh: 三个门和候选状态各有一个 $n\times n$ 矩阵和一个 $n\times d$ 矩阵，若计偏置还要再加 $4n$。原结论只在“按平方增长”的意义上成立。

  8-2:
    problem:
      en: Why does scaling the dot products keep the gradient of softmax from vanishing?
      zh: 为什么对点积加以缩放能缓解 Softmax 的梯度消失？
    errata:
      - quote: '-y_n+a_n'
        symbols:
          c: positive
          y_n: real >= 0, <= 1
        let: 'a_n=\frac{e^{s}}{e^{s}+c}'
        equals: '\frac{\partial}{\partial s}\frac{e^{s}}{e^{s}+c}'
        correction: 'a_n(1-a_n)'
        kind: step
        why:
          en: >-
            The printed formula is the gradient of cross-entropy after softmax; attention has no label $y_n$. With $s$
            the score of item $n$ and $c$ the sum of the other exponentials, the derivative of softmax itself is
            $a_n(1-a_n)$, and $-a_na_m$ by another score. Large scores push each weight to 0 or 1, where both vanish,
            so the conclusion stands.
          zh: 原式是 Softmax 接交叉熵之后的梯度，而注意力中并没有标签 $y_n$。设 $s$ 为第 $n$ 项的得分，$c$ 为其余各项的指数之和，Softmax 本身的导数是 $a_n(1-a_n)$，对别的得分则是 $-a_na_m$。得分很大时各权重趋于 0 或 1，两者都趋于零，所以结论仍然成立。
    excuses:
      - quote: 's(\mathbb{x}_n,\mathbb{q})='
        why:
          en: A definition that the text takes from the book.
          zh: 这是沿用书中的定义。

  8-3:
    problem:
      en: >-
        Compare self-attention, convolution and recurrence on $n$ positions of width $d$: how far must a signal
        travel, and what does a layer cost?
      zh: 对长度为 $n$、维数为 $d$ 的序列，比较自注意力、卷积和循环层的信息传递路径长度与每层计算量。
    symbols:
      n: integer >= 1
      d: integer >= 1
    errata:
      - quote: '1'
        holds: '\square=\sum_{i=1}^n\sum_{j=1}^n\sum_{l=1}^d1'
        correction: 'n^2d'
        kind: result
        why:
          en: >-
            The three printed orders are the longest paths between two positions, not costs. Self-attention takes a dot
            product of length $d$ for every pair of positions, so its cost is $O(n^2d)$ and not $O(1)$. It
            has the shortest path, but on long sequences the highest cost.
          zh: 原文的三个量级是两个位置之间的最长路径，而不是计算量。自注意力要对每一对位置做一次长度为 $d$ 的点积，所以计算量是 $O(n^2d)$ 而不是 $O(1)$。它的路径最短，但在长序列上计算量最大。
      - quote: 'log_k(n)'
        symbols:
          k: integer >= 2
        holds: '\square=\sum_{i=1}^n\sum_{j=1}^k\sum_{l=1}^d\sum_{m=1}^d1'
        correction: 'knd^2'
        kind: result
        why:
          en: >-
            The logarithm is the number of dilated layers needed to join two positions. One layer with kernel size $k$
            multiplies $k$ matrices of size $d\times d$ at each position. A recurrent layer costs $O(nd^2)$.
          zh: 对数量级是连通两个位置所需的空洞卷积层数。核大小为 $k$ 的一层要在每个位置做 $k$ 次 $d\times d$ 的矩阵乘法。循环层的计算量则是 $O(nd^2)$。
    excuses:
      - quote: 'Time\sim O(n)'
        why:
          en: An order of growth, which no single value can confirm.
          zh: 这是增长阶，无法用具体数值检验。

  9-3:
    problem:
      en: Give data with two classes on which principal component analysis makes classification worse.
      zh: 举出一组二分类数据，使主成分分析反而损害分类效果。
    errata:
      - quote: 正例样本全部为 (1,1,1,1,1,) ，负例样本全部为 (0,0,0,0,0)
        reads: '\begin{pmatrix}0.5&0.5&-0.5&-0.5\\0.5&0.5&-0.5&-0.5\\0.5&0.5&-0.5&-0.5\\0.5&0.5&-0.5&-0.5\\0.5&0.5&-0.5&-0.5\end{pmatrix}'
        let: 't=\begin{pmatrix}1\\1\\-1\\-1\end{pmatrix}'
        holds: '\frac{\|\square^T\square t\|^2}{\|\square t\|^2}<\frac12\operatorname{tr}(\square^T\square)'
        correction: $(\pm10,1)$ / $(\pm10,-1)$
        correction_reads: '\begin{pmatrix}10&-10&10&-10\\1&1&-1&-1\end{pmatrix}'
        kind: result
        why:
          en: >-
            In the post's example all the variance lies along the line between the classes, so the first component
            separates them perfectly. PCA does harm when that line carries little variance. With positives at
            $(\pm10,1)$ and negatives at $(\pm10,-1)$ it keeps the first coordinate and loses the label. The check
            takes four centred samples as columns, with labels $t$, and asks that the line between the class means
            carry less than half of the variance.
          zh: 原例的方差全部落在两类的连线上，第一主成分就能把两类完全分开。这条连线上的方差很小时，主成分分析就会有害：正例取 $(\pm10,1)$、负例取 $(\pm10,-1)$，它会保留第一个坐标而丢掉类别信息。核对时以四个中心化样本为列，标签为 $t$，要求两类均值连线方向上的方差不足总方差的一半。

  9-4:
    problem:
      en: Show that the left singular vectors $U$ of the centred data are the principal directions.
      zh: 证明中心化数据的左奇异向量 $U$ 就是主成分方向。
    symbols:
      U: orthogonal matrix D x D
      V: orthogonal matrix N x D
      \Sigma: diagonal matrix D x D
    assume: 'D\le N'
    confirm:
      - quote: 'X''X''^T=U\Sigma V^TV\Sigma U^T'
        let: 'X''=U\Sigma V^T'
        holds: itself
        kind: step
      - quote: 'U \Sigma^2U^T'
        equals: '(U\Sigma V^T)(U\Sigma V^T)^T'
        why:
          en: For the thin decomposition, in which $\Sigma$ is square.
          zh: 按紧凑形式的奇异值分解核对，其中 $\Sigma$ 是方阵。
      - quote: '\Sigma=\frac{1}{N}X''X''^T'
        symbols:
          X': matrix D x N
        equals: '\frac1N\sum_{n=1}^N{X''}_{:,n}({X''}_{:,n})^T'
        kind: step
        why:
          en: Here the post writes $\Sigma$ for the covariance, which is another matrix.
          zh: 这里的 $\Sigma$ 表示协方差矩阵，是另一个矩阵。

  9-5:
    problem:
      en: Show by an example that the K-nearest-neighbour density estimate does not integrate to 1.
      zh: 举例说明 K 近邻密度估计的积分不是 1。
    symbols:
      R: real > 1
    errata:
      - quote: 在整个区间上的积分是等于1的
        correction: 在整个区间上的积分是发散的
        kind: result
        why:
          en: The post says that the estimate integrates to 1, and then half takes it back. For any finite sample the integral is in fact infinite.
          zh: 原文随后对此有所保留。事实上只要样本有限，这个积分就是无穷大。
    supplied:
      en: |
        The post gives no example. Take one neighbour and a single sample, at the origin of a line. The smallest interval
        around $x$ that reaches it has length $2|x|$, so the estimate is $\frac{1}{2|x|}$. Its tail alone gives
        $$\int_1^R\frac{1}{2x}\,dx=\frac12\ln R,$$
        which grows without bound. With more samples the tail still falls off only as $1/|x|$.
      zh: |
        原文没有举例。在直线上只取一个位于原点的样本，近邻数取一。以 $x$ 为中心、恰好覆盖该样本的区间长为 $2|x|$，密度估计就是 $\frac{1}{2|x|}$。仅尾部的积分
        $$\int_1^R\frac{1}{2x}\,dx=\frac12\ln R$$
        就会无限增大。样本再多，尾部也只按 $1/|x|$ 衰减。
    confirm:
      - quote: 'P(x)=\frac{K}{NV}'
        occurrence: all
        symbols:
          N: positive
          V: positive
        implies: 'N\cdot V\cdot P(x)=K'
        kind: step
        why:
          en: >-
            A region of volume $V$ is then expected to hold $K$ of the $N$ samples.
          zh: 这样，体积为 $V$ 的区域里期望落入 $N$ 个样本中的 $K$ 个。

  9-6:
    problem:
      en: Compare $\sum_m\log(1+z_m^2)$ and $-\sum_m\exp(-z_m^2)$ as measures of sparsity.
      zh: 比较 $\sum_m\log(1+z_m^2)$ 与 $-\sum_m\exp(-z_m^2)$ 这两种稀疏性度量。
    errata:
      - quote: 'log(HZ_m^2)'
        correction: '\log(1+z_m^2)'
        kind: typo
        why:
          en: A handwritten "1+" seems to have been read as "H", here and twice more. No $H$ is ever defined.
          zh: 手写的“1+”似乎被认成了“H”，共三处；文中从未定义过 $H$。
      - quote: 'e^{z_m^2}\geq Hz_m^2'
        holds: itself
        correction: 'e^{z_m^2}\geq 1+z_m^2'
        kind: typo
        why:
          en: The same misreading. The exponential lies above its tangent at zero.
          zh: 同样是把“1+”认成了“H”。指数函数位于它在零点的切线上方。
      - quote: 'e^{-z_m^2}\leq Hz_m^2'
        holds: itself
        correction: 'e^{-z_m^2}\leq\frac{1}{1+z_m^2}'
        kind: step
        why:
          en: >-
            Taking reciprocals must invert both sides; as printed the inequality fails at zero, whatever $H$ is. The
            corrected one shows that the logarithmic measure has the steeper slope, so the conclusion stands.
          zh: 取倒数时两边都要取；原式无论 $H$ 是多少，在零点都不成立。改正后的不等式说明对数度量的斜率更大，所以结论仍然成立。
    claims:
      - claim: '\frac{d}{dz}\ln(1+z^2)\ge\frac{d}{dz}\left(-e^{-z^2}\right)'
        symbols:
          z: nonnegative
        why:
          en: The two slopes, to the right of zero.
          zh: 两种度量在零点右侧的斜率。

  10-1:
    problem:
      en: Show that the average of $M$ models has no more expected squared error than the models have on average.
      zh: 证明 $M$ 个模型取平均后的期望平方误差不超过各模型误差的平均值。
    symbols:
      M: integer >= 1
    supplied:
      en: |
        At a given input, write $\epsilon_m$ for the error of model $m$. The error of the ensemble is their mean, so let
        $a=\frac1M\sum_{k=1}^M\epsilon_k$. Jensen's inequality for the square is then the identity
        $$\frac1M\sum_{m=1}^M\epsilon_m^2-a^2=\frac1M\sum_{m=1}^M(\epsilon_m-a)^2\ge0.$$
        Take expectations over the input. The first term becomes the models' mean error and the second the ensemble's
        error, which is therefore no larger. They are equal only if the models make the same errors.
      zh: |
        对给定的输入，用 $\epsilon_m$ 表示第 $m$ 个模型的误差。集成模型的误差是它们的平均值，令 $a=\frac1M\sum_{k=1}^M\epsilon_k$。平方函数的 Jensen 不等式就是恒等式
        $$\frac1M\sum_{m=1}^M\epsilon_m^2-a^2=\frac1M\sum_{m=1}^M(\epsilon_m-a)^2\ge0.$$
        对输入取期望，第一项成为各模型的平均错误，第二项成为集成模型的错误，所以后者不会更大。只有各模型的误差完全相同时才取等号。

  10-3:
    problem:
      en: How is self-training related to the EM algorithm?
      zh: 自训练与 EM 算法有什么联系？
    errata:
      - quote: 都属于半监督学习算法
        correction: 都可用于半监督学习
        kind: step
        why:
          en: >-
            The post calls both semi-supervised, but EM itself needs no labels. The link is that self-training treats the missing labels as hidden variables
            and fills them in with hard guesses, where EM would use their posterior probabilities.
          zh: EM 算法本身不需要标注。两者的联系在于：自训练把缺失的标签当作隐变量并直接填上预测值，而 EM 使用它们的后验概率。

  10-4:
    problem:
      en: >-
        Derive the loss of elastic weight consolidation from the posterior of $\theta$, given the data $D_A$ and $D_B$
        of two tasks.
      zh: 已知两个任务的数据 $D_A$ 和 $D_B$，由 $\theta$ 的后验分布推导弹性权重巩固的损失函数。
    errata:
      - quote: 'logP(D_B|\theta)+logP(\theta|D_A)-logP(D_A)'
        assume: 'P(D_A,D_B|\theta)=P(D_A|\theta)P(D_B|\theta)'
        equals: '\log P(\theta|D_A,D_B)'
        correction: '\log P(D_B|\theta)+\log P(\theta|D_A)-\log P(D_B|D_A)'
        kind: typo
        why:
          en: >-
            The last term is the denominator of the line before, so it concerns $D_B$. It becomes $\log P(D_B)$ if the
            two data sets are independent. Either way it does not depend on $\theta$, and the final loss is right.
          zh: 最后一项来自上一步的分母，应当是关于 $D_B$ 的；两个数据集独立时它就是 $\log P(D_B)$。它与 $\theta$ 无关，所以最后的损失函数是对的。
    excuses:
      - quote: 'logP(\theta|D)=logP(\theta|D_A,D_B)'
        why:
          en: The data set is by definition its two parts together.
          zh: 按定义，数据集就是这两部分的合并。
      - quote: '=L_B+'
        why:
          en: The weight of the penalty is put in by choice.
          zh: 惩罚项的系数是人为加入的。
    confirm:
      - quote: 'logP(\theta|D_A)=-\frac{1}{2}\sum_{i=1}^nF_i(\theta_i-\theta^*_{Ai})^2'
        symbols:
          F_i: positive
        equals: '\sum_{i=1}^n\left(\ln\mathcal{N}(\theta_i;\theta^*_{Ai},1/F_i)-\ln\mathcal{N}(0;0,1/F_i)\right)'
        kind: step
        why:
          en: The logarithm of the Gaussian approximation, less the constant that the post says it drops.
          zh: 即高斯近似的对数，再减去原文声明略去的常数。
      - quote: '-logP(\theta|D)=L_B(\theta)+\frac{1}{2}\sum_{i=1}^nF_i(\theta_i-\theta^*_{Ai})^2'
        symbols:
          F_i: positive
        let: 'L_B(\theta)=-\log l(\theta)'
        equals: '-\log l(\theta)-\sum_{i=1}^n\left(\ln\mathcal{N}(\theta_i;\theta^*_{Ai},1/F_i)-\ln\mathcal{N}(0;0,1/F_i)\right)'
        kind: step
        why:
          en: The same approximation, with the likelihood $l$ of the second task. Constants are dropped again.
          zh: 沿用同一个近似，$l$ 是第二个任务的似然；常数同样略去。

  11-1:
    problem:
      en: >-
        When are $X_1$ and $X_3$ independent, if $X_2$ lies between them in a chain, is their common cause, or is
        their common effect?
      zh: 当 $X_2$ 是链的中间结点、共同原因或共同结果时，$X_1$ 与 $X_3$ 何时独立？
    errata:
      - quote: 'P(x_1,x_3)=P(x_3)P(x_2|x_3)p(x_1|x_2)'
        assume: 'P(x_1,x_2,x_3)=P(x_3)P(x_2|x_3)P(x_1|x_2)'
        holds: itself
        correction: 'P(x_1,x_3)=\sum_{x_2}P(x_3)P(x_2|x_3)P(x_1|x_2)'
        kind: step
        why:
          en: >-
            The right side is the joint probability of all three variables; the unobserved $x_2$ must be summed out.
            The sum does not factorise in general, so the conclusion stands.
          zh: 右边是三个变量的联合概率，还要对未观测的 $x_2$ 求和。求和的结果一般不能分解，所以结论不变。
      - quote: 所以 X_1,X_2 独立
        correction: 所以给定 $X_2$ 时 $X_1,X_3$ 独立
        kind: typo
        why:
          en: >-
            The post names the wrong pair. Its calculation shows that $X_1$ and $X_3$ are independent given $X_2$;
            neighbours in the chain are dependent.
          zh: 变量写错了。前面的计算证明的是给定 $X_2$ 时 $X_1$ 与 $X_3$ 独立；链上相邻的变量并不独立。
      - quote: 'P(x_1,x_3)=P(x_2)P(x_1|x_2)P(x_3|x_2)'
        assume: 'P(x_1,x_2,x_3)=P(x_2)P(x_1|x_2)P(x_3|x_2)'
        holds: itself
        correction: 'P(x_1,x_3)=\sum_{x_2}P(x_2)P(x_1|x_2)P(x_3|x_2)'
        kind: step
        why:
          en: For the common cause too, the sum over $x_2$ is missing. The conclusion stands.
          zh: 共同原因的情形同样漏掉了对 $x_2$ 的求和，结论不变。
      - quote: '\frac{P(x_1,x_2,x_3)}{P(x_2)}=\frac{P(x_1)\cdot P(x_3)\cdot P(x_1|x_1,x_3)}{P(x_2)}'
        assume: 'P(x_1,x_3)=P(x_1)P(x_3)'
        holds: itself
        correction: '\frac{P(x_1,x_2,x_3)}{P(x_2)}=\frac{P(x_1)\cdot P(x_3)\cdot P(x_2|x_1,x_3)}{P(x_2)}'
        kind: typo
        why:
          en: The common effect is $x_2$. As printed, $x_1$ is conditioned on itself and the factor is just 1.
          zh: 共同结果是 $x_2$。原式让 $x_1$ 以自身为条件，这个因子恒为 1。
      - quote: 所以 X_1,X_2 不独立
        correction: 所以给定 $X_2$ 时 $X_1,X_3$ 不独立
        kind: typo
        why:
          en: >-
            Again the pair is $X_1$ and $X_3$: knowing their common effect makes them dependent in general. If they are
            fair coins and $X_2$ says whether they agree, then given $X_2$ each determines the other.
          zh: 这里讨论的仍是 $X_1$ 与 $X_3$：已知共同结果后，它们一般不再独立。例如两者是均匀硬币，$X_2$ 表示它们是否相同，那么给定 $X_2$ 后，知道一个就知道另一个。
    confirm:
      - quote: '\frac{P(x_1,x_2,x_3)}{P(x_2)}=\frac{P(x_1)\cdot P(x_2|x_1)\cdot P(x_3|x_2)}{P(x_2)}'
        assume: 'P(x_1,x_2,x_3)=P(x_1)P(x_2|x_1)P(x_3|x_2)'
        holds: itself
        kind: step
      - quote: '\frac{P(x_1,x_2,x_3)}{P(x_2)}=\frac{P(x_2)\cdot P(x_1|x_2)\cdot P(x_3|x_2)}{P(x_2)}'
        assume: 'P(x_1,x_2,x_3)=P(x_2)P(x_1|x_2)P(x_3|x_2)'
        holds: itself
        kind: step
      - quote: 'P(x_1,x_3)=P(x_1)\cdot P(x_3)'
        assume: 'P(x_1,x_2,x_3)=P(x_1)P(x_3)P(x_2|x_1,x_3)'
        holds: itself
        kind: step
    claims:
      - claim: 'P(x_1,x_3|x_2)=P(x_1|x_2)P(x_3|x_2)'
        assume: 'P(x_1,x_2,x_3)=P(x_1)P(x_2|x_1)P(x_3|x_2)'
        why:
          en: >-
            The ends of a chain are independent given its middle.
          zh: 给定链的中间结点后，两端独立。
