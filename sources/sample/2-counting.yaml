version: 1
text: 2-counting.txt

exercises:
  3.1:
    problem:
      en: >-
        Two machines make 40% and 60% of the parts, of which 5% and 10% are faulty. How likely is it that a faulty part
        came from the first?
      zh: 两台机器分别生产四成和六成零件，次品率为 5% 和 10%。求一件次品出自第一台的概率。
    errata:
      - quote: '\frac{1}{5}'
        equals: '\frac{0.4\cdot0.05}{0.4\cdot0.05+0.6\cdot0.1}'
        correction: '\frac{1}{4}'
        kind: result
        why:
          en: Bayes' rule is set up correctly, but the last division is wrong. Of every 8 faulty parts, 2 come from the first machine.
          zh: 贝叶斯公式列得没错，最后的除法算错了：每 8 件次品中有 2 件出自第一台机器。
    excuses:
      - quote: 'p(d)='
        why:
          en: It puts in numbers that the problem gives in words.
          zh: 这里代入的是题目用文字给出的数据。
      - quote: 'p(a|d)='
        why:
          en: It puts in numbers that the problem gives in words.
          zh: 这里代入的是题目用文字给出的数据。

  3.3:
    problem:
      en: Sum the first $n$ odd numbers.
      zh: 求前 $n$ 个正奇数的和。
    symbols:
      n: integer >= 1
    confirm:
      - quote: '{n}^2'
        equals: '\sum_{k=0}^{n-1}(2k+1)'
