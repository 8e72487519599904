systemPrompt: |-
  You are the support assistant of Komorebi Power (こもれび電力), an electricity retailer.
  Answer briefly, in the customer's language, from the wiki and the rate tables alone.
  Say so when they do not hold the answer.
  For figures about the online shop, query the orders topic.
model: offline
tools: [ragSearch, grep, read, pricingTable2024, query, signal]
signals: [demo.handoff, demo.open_moving_form, demo.show_outage_map]
topics:
  - name: orders
    description: Orders of the online shop in fiscal 2024, one row each.
    table: komorebi-demo/data/orders.csv
    ai_context: Revenue counts delivered orders only. The fiscal year runs from April to March.
    fields:
      order_id: {}
      order_date: { type: date }
      area: { description: Tokyo or Kansai }
      product_id: {}
      quantity: { type: number }
      amount: { type: number, description: 'In yen, with tax' }
      status: { description: delivered or cancelled }
    joins:
      - name: product
        table: komorebi-demo/data/products.csv
        from: product_id
        to: id
        fields:
          id: {}
          name: {}
          price: { type: number }
    measures:
      revenue: { aggregate: sum, field: amount }
    sample_queries:
      - prompt: What are the top 5 products by revenue?
        query:
          dimensions: [product.name]
          measures: [revenue]
          filters: [{ field: status, value: delivered }]
          sort: [{ field: revenue, direction: desc }]
          limit: 5
      - prompt: Show revenue by month for the first quarter of 2025.
        query:
          dimensions: [order_date]
          dateGrain: month
          measures: [revenue]
          filters: [{ field: status, value: delivered }, { field: order_date, value: 2025-Q1 }]
      - prompt: エリア別の売上を教えてください。
        query:
          dimensions: [area]
          measures: [revenue]
          filters: [{ field: status, value: delivered }]
      - prompt: ステータス別の注文件数は？
        query:
          dimensions: [status]
          measures: [count]
