version: 0.1.0
schema: documentation-robotics-v1
spec_version: 0.9.0
created: 2026-04-06T09:00:00.000Z
updated: 2026-04-14T09:41:00.000Z
project:
  name: Allotment Irrigation
  description: Soil sensors and valves that water the plots of a community garden only when they need it.
  version: 1.0.0
layers:
  motivation:
    order: 1
    name: Motivation
    path: documentation-robotics/model/01_motivation/
    enabled: true
    elements:
      goal: 2
      stakeholder: 1
      requirement: 4
  business:
    order: 2
    name: Business
    path: documentation-robotics/model/02_business/
    enabled: true
    elements:
      businessrole: 1
      businessservice: 1
      businessprocess: 1
  product:
    order: 3
    name: Product
    path: documentation-robotics/model/03_product/
    enabled: true
    elements:
      persona: 1
      feature: 2
  security:
    order: 4
    name: Security
    path: documentation-robotics/model/04_security/
    enabled: true
    elements:
      securitypolicy: 1
      threat: 1
      countermeasure: 1
  application:
    order: 5
    name: Application
    path: documentation-robotics/model/05_application/
    enabled: true
    elements:
      applicationservice: 2
      applicationcomponent: 4
  technology:
    order: 6
    name: Technology
    path: documentation-robotics/model/06_technology/
    enabled: true
    elements:
      systemsoftware: 1
      node: 1
  api:
    order: 7
    name: API
    path: documentation-robotics/model/07_api/
    enabled: true
    elements:
      operation: 2
  data-model:
    order: 8
    name: Data Model
    path: documentation-robotics/model/08_data-model/
    enabled: true
    elements:
      objectschema: 3
  data-store:
    order: 9
    name: Data Store
    path: documentation-robotics/model/09_data-store/
    enabled: true
    elements:
      database: 1
      collection: 2
  ux:
    order: 10
    name: UX
    path: documentation-robotics/model/10_ux/
    enabled: true
    elements:
      view: 1
      actioncomponent: 1
  navigation:
    order: 11
    name: Navigation
    path: documentation-robotics/model/11_navigation/
    enabled: true
    elements:
      route: 1
      navigationguard: 1
  apm:
    order: 12
    name: APM
    path: documentation-robotics/model/12_apm/
    enabled: true
    elements:
      metricinstrument: 1
      alert: 2
  testing:
    order: 13
    name: Testing
    path: documentation-robotics/model/13_testing/
    enabled: true
    elements:
      testcasesketch: 3
