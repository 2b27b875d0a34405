units:
  - {root: "**", skip: true}
  - {language: go, skip: false}
boundaries:
  - {from: main.go, deny: store, reason: go through web}
