version: "3.1"

# Every intent with examples, in data/ or in the corpus, is added by the importer in config.yml.
# The app names these: the first has no words, and the matcher tells the second from `order`.
intents:
  - point
  - ask_order_status

# The app keeps the slots between turns and hands them over with each message.
slots:
  outcome:
    type: categorical
    values: [found, incomplete, incomplete_again, unanswered]
    mappings: [{type: custom}]
  topic: {type: text, mappings: [{type: custom}]}
  product: {type: any, mappings: [{type: custom}]}
  variant: {type: any, mappings: [{type: custom}]}
  place: {type: any, mappings: [{type: custom}]}
  reach: {type: any, mappings: [{type: custom}]}
  service: {type: any, mappings: [{type: custom}]}
  post: {type: any, mappings: [{type: custom}]}
  reply: {type: any, mappings: [{type: custom}]}
  order_number: {type: any, mappings: [{type: custom}]}
  order_email: {type: any, mappings: [{type: custom}]}

forms:
  order_form:
    required_slots: [order_number, order_email]

actions:
  - action_look_up
  - action_look_up_order

# A response's name is its decision: answer, ask back, hand off, or else small talk.
responses:
  utter_answer:
    - text: "{reply}"
  utter_ask_back:
    - text: "{reply}"
  utter_ask_order_number:
    - condition: [{type: slot, name: order_email, value: null}]
      text: I can check that. What is your order number, and the email address you ordered with?
    - text: Thanks. What is your order number?
  utter_ask_order_email:
    - text: Thanks. Which email address did you order with?
  utter_handoff:
    - text: Thanks for your message. I've passed it to the team, and a person will reply here.
  utter_greet:
    - text: Hi! I'm an automated assistant. Ask me about our products or shipping, or ask for a person.
  utter_what_about_it:
    - text: Thanks for sharing that. What would you like to know about it?
  utter_welcome:
    - text: You're welcome!
  utter_goodbye:
    - text: Bye for now!
  utter_i_am_a_bot:
    - text: I'm an automated assistant. Ask for a person at any time and I'll pass you to the team.

session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: true
