# Rasa's pipeline. Logistic regression trains in seconds and gives the same model every time.
# Products and places are read by BertNet, so no entity is extracted here.
recipe: default.v1
assistant_id: dmdesk
language: en

importers:
  - name: corpus.for_rasa.CorpusImporter

pipeline:
  - name: WhitespaceTokenizer
  - name: RegexFeaturizer
    case_sensitive: false
    use_word_boundaries: false
  - name: CountVectorsFeaturizer
    max_ngram: 3
    min_df: 2
  - name: CountVectorsFeaturizer
    analyzer: char_wb
    min_ngram: 4
    max_ngram: 4
    min_df: 4
  - name: LogisticRegressionClassifier
    max_iter: 200
  - name: FallbackClassifier
    threshold: 0.4
    ambiguity_threshold: 0.1

policies:
  - name: RulePolicy
    core_fallback_action_name: utter_handoff
