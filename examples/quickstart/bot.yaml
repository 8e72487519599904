# Your bot: where to send a question, and where its answer is in the reply.
http:
  url: http://localhost:8000/ask
  body: { question: '{{prompt}}', history: '{{messages}}' }
  answer: $.answer
