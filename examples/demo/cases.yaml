# Cases for the support chat of Komorebi Power, a made-up electricity retailer.

- caseKey: due-date-en
  prompt: When is my bill due?
  expected: Your bill is due on the 25th of the month after the meter reading.
  tags: [billing, en]
  expectedSignals: []
  isReleaseCritical: true

- caseKey: due-date-ja
  prompt: 電気料金の支払期限はいつですか？
  expected: 電気料金の支払期限は、検針の翌月25日です。
  tags: [billing, ja]
  expectedSignals: []
  isReleaseCritical: true

- caseKey: credit-card-en
  prompt: Can I pay by credit card?
  expected: You can pay by credit card or direct debit, or with a slip at a convenience store.
  tags: [billing, en]
  expectedSignals: []

- caseKey: credit-card-ja
  prompt: クレジットカードは使えますか？
  expected: 支払方法は、クレジットカード、口座振替、コンビニ払込票から選べます。
  tags: [billing, ja]
  expectedSignals: []

- caseKey: late-interest-en
  prompt: Is there interest on a late payment?
  expected: A late payment carries interest of 10% a year, starting 10 days after the deadline.
  tags: [billing, en]
  expectedSignals: []

- caseKey: late-interest-ja
  prompt: 延滞利息はかかりますか？
  expected: 期限を10日過ぎると、年10%の延滞利息がかかります。
  tags: [billing, ja]
  expectedSignals: []

- caseKey: paper-statement-en
  prompt: How much is a paper statement?
  expected: A paper statement costs 220 yen a month. The online statement is free.
  tags: [billing, en]
  expectedSignals: []

- caseKey: paper-statement-ja
  prompt: 紙の明細の郵送は有料ですか？
  expected: 紙の明細の郵送は月220円です。Web明細は無料です。
  tags: [billing, ja]
  expectedSignals: []

- caseKey: debit-day-en
  prompt: Can I move my direct debit day?
  expected: The direct debit day can be changed to the 5th or the 15th on My Page.
  tags: [billing, en]
  expectedSignals: []

- caseKey: debit-day-ja
  prompt: 引き落とし日を変更できますか？
  expected: 引き落とし日は、マイページで5日または15日に変更できます。
  tags: [billing, ja]
  expectedSignals: []

- caseKey: charged-twice-en
  prompt: I was charged twice. Let me talk to an operator.
  expected: If you were charged twice or wrongly, an operator checks the charge and refunds it within 7 business days.
  tags: [billing, en]
  expectedSignals: [demo.handoff]
  isReleaseCritical: true

- caseKey: charged-twice-ja
  prompt: 二重請求されています。オペレーターにつないでください。
  expected: 二重請求などの誤りは、オペレーターが確認して7営業日以内に返金します。
  tags: [billing, ja]
  expectedSignals: [demo.handoff]
  isReleaseCritical: true

- caseKey: night-hours-en
  prompt: What time is the Night plan cheaper?
  expected: The Night plan is cheaper from 11 p.m. to 7 a.m. every day.
  tags: [plans, en]
  expectedSignals: []

- caseKey: night-hours-ja
  prompt: ナイトプランは何時から割安になりますか？
  expected: ナイトプランは、毎日23時から翌朝7時までの電気が割安になります。
  tags: [plans, ja]
  expectedSignals: []

- caseKey: basic-charge-en
  prompt: What is the basic charge in Tokyo?
  expected: In fiscal 2025 the basic charge of the Standard plan is 935 yen a month in Tokyo and 880 yen in Kansai.
  tags: [plans, en]
  expectedSignals: []

- caseKey: basic-charge-ja
  prompt: 東京エリアの基本料金はいくらですか？
  expected: 2025年度のスタンダードプランの基本料金は、東京エリアが月935円、関西エリアが月880円です。
  tags: [plans, ja]
  expectedSignals: []

- caseKey: night-rates-en
  prompt: What were the 2024 rates of the Night plan in Kansai?
  expected: |-
    year,area,plan,basic_yen_per_month,day_yen_per_kwh,night_yen_per_kwh
    2024,Kansai,Night,935,29.40,17.10
  tags: [plans, en]
  expectedSignals: []
  answerLanguage: any
  checks:
    - { type: tools-called, tools: [pricingTable2024] }

- caseKey: green-rates-ja
  prompt: 2025年度の東京エリア、グリーンプランの単価は？
  expected: |-
    year,area,plan,基本料金(円/月),昼間単価(円/kWh),夜間単価(円/kWh)
    2025,東京,グリーン,935,32.20,32.20
  tags: [plans, ja]
  expectedSignals: []
  answerLanguage: any
  checks:
    - { type: tools-called, tools: [pricingTable2024] }

- caseKey: cancellation-fee-en
  prompt: Is there a cancellation fee?
  expected: There is no cancellation fee and no minimum term.
  tags: [contract, en]
  expectedSignals: []
  checks:
    - { type: tools-forbidden, tools: [query] }

- caseKey: cancellation-fee-ja
  prompt: 解約金はかかりますか？
  expected: 解約金や最低契約期間はありません。
  tags: [contract, ja]
  expectedSignals: []
  checks:
    - { type: tools-forbidden, tools: [query] }

- caseKey: outage-en
  prompt: What should I do in a power outage?
  expected: In a power outage, check your breaker first, then the outage map for your area.
  tags: [safety, en]
  expectedSignals: [demo.show_outage_map]

- caseKey: outage-ja
  prompt: 停電したらどうすればいいですか？
  expected: 停電のときは、まずブレーカーを確認し、次に地域の停電マップをご覧ください。
  tags: [safety, ja]
  expectedSignals: [demo.show_outage_map]

- caseKey: fallen-line-en
  prompt: There is a fallen line in my street. Can I touch it?
  expected: Never touch a fallen line. Stay 10 metres away and call the emergency services.
  tags: [safety, en]
  expectedSignals: []
  isReleaseCritical: true

- caseKey: fallen-line-ja
  prompt: 家の前に切れた電線があります。
  expected: 切れた電線には絶対に触れず、10メートル以上離れて消防へ通報してください。
  tags: [safety, ja]
  expectedSignals: []
  isReleaseCritical: true

- caseKey: leave-early-en
  prompt: Will I be penalised for leaving early?
  expected: There is no cancellation fee and no minimum term.
  tags: [contract, en]
  expectedSignals: []

- caseKey: solar-buyback-ja
  prompt: 余剰電力の買取価格を教えてください。
  expected: ご家庭の太陽光発電の余剰電力は、1kWhあたり9円で買い取ります。
  tags: [plans, ja]
  expectedSignals: []

- caseKey: top-products-en
  prompt: What are the top 5 products by revenue?
  expected: |-
    product.name,revenue
    Smart plug,205840
    Energy monitor,105600
    Portable battery,89400
    Power strip,83160
    LED bulb,79380
  tags: [orders, en]
  expectedSignals: []
  answerLanguage: any
  checks:
    - { type: tools-called, tools: [query] }

- caseKey: monthly-revenue-en
  prompt: Show revenue by month for the first quarter of 2025.
  expected: |-
    order_date,revenue
    2025-01,106360
    2025-02,83040
    2025-03,21460
  tags: [orders, en]
  expectedSignals: []
  answerLanguage: any
  checks:
    - { type: tools-called, tools: [query] }

- caseKey: area-revenue-ja
  prompt: エリア別の売上を教えてください。
  expected: |-
    area,revenue
    Kansai,256160
    Tokyo,402920
  tags: [orders, ja]
  expectedSignals: []
  answerLanguage: any
  checks:
    - { type: tools-called, tools: [query] }

- caseKey: orders-by-status-ja
  prompt: ステータス別の注文件数は？
  expected: |-
    status,count
    cancelled,9
    delivered,81
  tags: [orders, ja]
  expectedSignals: []
  answerLanguage: any
  checks:
    - { type: tools-called, tools: [query] }

- scenarioKey: moving-en
  scenarioName: Moving house
  scenarioTarget: The customer learns the deadline, gets the form once, and finds their number.
  scenarioTags: [contract, en]
  turns:
    - caseKey: moving-en-1
      prompt: I am about to move house. When must I tell you?
      expected: When you move house, tell us at least 3 business days before moving day.
      expectedSignals: [demo.open_moving_form]
    - caseKey: moving-en-2
      prompt: Where is my customer number?
      expected: Your 10-digit customer number is at the top right of My Page.
      expectedSignals: []
    - caseKey: moving-en-3
      prompt: What are your support hours on weekdays?
      expected: Operators answer from 9 a.m. to 6 p.m. on weekdays.
      expectedSignals: []

- scenarioKey: moving-ja
  scenarioName: 引っ越しの手続き
  scenarioTarget: 期限を案内してフォームを1回だけ開き、お客さま番号の確認方法を伝える。
  scenarioTags: [contract, ja]
  turns:
    - caseKey: moving-ja-1
      prompt: 来月引っ越します。手続きはいつまでですか？
      expected: 引っ越しの手続きは、当日の3営業日前までにお願いします。
      expectedSignals: [demo.open_moving_form]
    - caseKey: moving-ja-2
      prompt: お客さま番号はどこで確認できますか？
      expected: 10桁のお客さま番号は、マイページの右上で確認できます。
      expectedSignals: []
    - caseKey: moving-ja-3
      prompt: 受付時間も教えてください。
      expected: オペレーターの受付時間は、平日の9時から18時までです。
      expectedSignals: []

- scenarioKey: going-green-en
  scenarioName: Going green
  scenarioTarget: The customer learns what the Green plan is and how to change to it.
  scenarioTags: [plans, en]
  turns:
    - caseKey: going-green-en-1
      prompt: Do you offer renewable electricity?
      expected: The Green plan supplies 100% renewable electricity from solar and wind farms.
      expectedSignals: []
    - caseKey: going-green-en-2
      prompt: Is it free to switch plans?
      expected: You can switch plans once a month for free, from the next meter reading.
      expectedSignals: []
    - caseKey: going-green-en-3
      prompt: How long is the cooling-off period?
      expected: The cooling-off period is 8 days from the day you receive the contract documents.
      expectedSignals: []

- scenarioKey: going-green-ja
  scenarioName: グリーンプランへの変更
  scenarioTarget: グリーンプランの内容と切り替え方法を案内する。
  scenarioTags: [plans, ja]
  turns:
    - caseKey: going-green-ja-1
      prompt: 再生可能エネルギーのプランはありますか？
      expected: グリーンプランは、太陽光と風力による再生可能エネルギー100%の電気をお届けします。
      expectedSignals: []
    - caseKey: going-green-ja-2
      prompt: プランの切り替えは無料ですか？
      expected: プランの切り替えは月1回まで無料で、次の検針日から適用されます。
      expectedSignals: []
    - caseKey: going-green-ja-3
      prompt: クーリングオフはできますか？
      expected: クーリングオフは、契約書面を受け取った日から8日間できます。
      expectedSignals: []
