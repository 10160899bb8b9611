version: "3.1"

# Every intent with examples, in data/ or in the corpus, is added by the importer in config.yml.
# This one has no words, so the app names it.
intents:
  - point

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

actions:
  - action_look_up

# A response's name is its decision: answer, ask back, hand off, or else small talk.
responses:
  utter_answer:
    - text: "{reply}"
  utter_ask_back:
    - text: "{reply}"
  utter_handoff:
    - text: Thanks for your message. I've passed it to the team, and a person will reply here.
  utter_greet:
    - text: Hi! I'm an automated assistant. Ask me about prices or shipping, or ask for a person.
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
