# The offline model sends a signal when the question holds a phrase that its description quotes.
- name: demo.handoff
  description: Passes the chat to a person. Send it when the customer asks for an "operator"（「オペレーター」）.
- name: demo.open_moving_form
  description: Opens the change-of-address form. Send it when the customer is going to "move"（「引っ越」）.
- name: demo.show_outage_map
  description: Shows the live map. Send it when the customer asks about an "outage"（「停電」）.
