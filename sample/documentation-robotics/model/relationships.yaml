- source: motivation.stakeholder.allotment-committee
  target: motivation.goal.save-water
  predicate: associated-with
  layer: motivation
  category: structural
- source: motivation.requirement.water-only-dry-soil
  target: motivation.goal.save-water
  predicate: supports
  layer: motivation
  category: structural
- source: motivation.requirement.water-only-dry-soil
  target: motivation.goal.keep-crops-alive
  predicate: supports
  layer: motivation
  category: structural
- source: motivation.requirement.valves-fail-shut
  target: motivation.goal.save-water
  predicate: supports
  layer: motivation
  category: structural
- source: motivation.requirement.report-silent-sensors
  target: motivation.goal.keep-crops-alive
  predicate: supports
  layer: motivation
  category: structural
- source: motivation.requirement.gardeners-control-own-plots
  target: motivation.goal.save-water
  predicate: supports
  layer: motivation
  category: structural
- source: business.businessservice.plot-irrigation
  target: motivation.goal.keep-crops-alive
  predicate: realizes
  layer: business
  category: structural
- source: business.businessservice.plot-irrigation
  target: business.businessrole.gardener
  predicate: serves
  layer: business
  category: structural
- source: business.businessprocess.morning-watering-round
  target: business.businessservice.plot-irrigation
  predicate: realizes
  layer: business
  category: structural
- source: product.feature.automatic-watering
  target: business.businessservice.plot-irrigation
  predicate: realizes
  layer: product
  category: structural
- source: product.feature.automatic-watering
  target: product.persona.weekend-gardener
  predicate: serves
  layer: product
  category: structural
- source: product.feature.water-now
  target: product.persona.weekend-gardener
  predicate: serves
  layer: product
  category: structural
- source: security.securitypolicy.plot-ownership-policy
  target: motivation.requirement.gardeners-control-own-plots
  predicate: enforces-requirement
  layer: security
  category: structural
- source: security.securitypolicy.plot-ownership-policy
  target: api.operation.start-watering
  predicate: protects
  layer: security
  category: structural
- source: security.countermeasure.signed-readings
  target: security.threat.forged-sensor-readings
  predicate: mitigates
  layer: security
  category: structural
- source: security.threat.forged-sensor-readings
  target: application.applicationcomponent.sensor-gateway
  predicate: targets
  layer: security
  category: structural
- source: application.applicationcomponent.sensor-gateway
  target: security.countermeasure.signed-readings
  predicate: uses
  layer: application
  category: structural
- source: application.applicationservice.watering-service
  target: product.feature.automatic-watering
  predicate: realizes
  layer: application
  category: structural
- source: application.applicationservice.watering-service
  target: product.feature.water-now
  predicate: realizes
  layer: application
  category: structural
- source: application.applicationservice.watering-service
  target: motivation.requirement.water-only-dry-soil
  predicate: satisfies
  layer: application
  category: structural
- source: application.applicationservice.watering-service
  target: application.applicationcomponent.valve-controller
  predicate: uses
  layer: application
  category: structural
- source: application.applicationservice.watering-service
  target: application.applicationservice.moisture-service
  predicate: uses
  layer: application
  category: structural
- source: application.applicationservice.watering-service
  target: application.applicationcomponent.forecast-client
  predicate: uses
  layer: application
  category: structural
- source: application.applicationservice.watering-service
  target: data-store.collection.watering-runs
  predicate: accesses
  layer: application
  category: behavioral
- source: application.applicationservice.watering-service
  target: data-model.objectschema.plot
  predicate: uses
  layer: application
  category: structural
- source: application.applicationcomponent.watering-scheduler
  target: application.applicationservice.watering-service
  predicate: uses
  layer: application
  category: structural
- source: application.applicationcomponent.watering-scheduler
  target: business.businessprocess.morning-watering-round
  predicate: realizes
  layer: application
  category: structural
- source: application.applicationcomponent.valve-controller
  target: motivation.requirement.valves-fail-shut
  predicate: satisfies
  layer: application
  category: structural
- source: application.applicationcomponent.valve-controller
  target: technology.systemsoftware.mqtt-broker
  predicate: uses
  layer: application
  category: structural
- source: application.applicationcomponent.sensor-gateway
  target: technology.systemsoftware.mqtt-broker
  predicate: uses
  layer: application
  category: structural
- source: application.applicationcomponent.sensor-gateway
  target: data-store.collection.readings
  predicate: accesses
  layer: application
  category: behavioral
- source: application.applicationservice.moisture-service
  target: data-store.collection.readings
  predicate: accesses
  layer: application
  category: behavioral
- source: application.applicationservice.moisture-service
  target: application.applicationcomponent.sensor-gateway
  predicate: depends-on
  layer: application
  category: structural
- source: application.applicationservice.moisture-service
  target: motivation.requirement.report-silent-sensors
  predicate: satisfies
  layer: application
  category: structural
- source: technology.node.shed-server
  target: technology.systemsoftware.mqtt-broker
  predicate: serves
  layer: technology
  category: structural
- source: technology.node.shed-server
  target: data-store.database.garden-database
  predicate: serves
  layer: technology
  category: structural
- source: api.operation.start-watering
  target: application.applicationservice.watering-service
  predicate: references
  layer: api
  category: structural
- source: api.operation.get-plot-moisture
  target: application.applicationservice.moisture-service
  predicate: references
  layer: api
  category: structural
- source: api.operation.get-plot-moisture
  target: data-model.objectschema.soil-reading
  predicate: references
  layer: api
  category: structural
- source: api.operation.start-watering
  target: data-model.objectschema.watering-run
  predicate: references
  layer: api
  category: structural
- source: data-model.objectschema.soil-reading
  target: data-model.objectschema.plot
  predicate: references
  layer: data-model
  category: structural
- source: data-model.objectschema.watering-run
  target: data-model.objectschema.plot
  predicate: references
  layer: data-model
  category: structural
- source: data-store.collection.readings
  target: data-model.objectschema.soil-reading
  predicate: implements
  layer: data-store
  category: structural
- source: data-store.collection.watering-runs
  target: data-model.objectschema.watering-run
  predicate: implements
  layer: data-store
  category: structural
- source: data-store.database.garden-database
  target: data-store.collection.readings
  predicate: composes
  layer: data-store
  category: structural
- source: data-store.database.garden-database
  target: data-store.collection.watering-runs
  predicate: composes
  layer: data-store
  category: structural
- source: ux.view.plot-dashboard
  target: api.operation.get-plot-moisture
  predicate: uses
  layer: ux
  category: structural
- source: ux.view.plot-dashboard
  target: ux.actioncomponent.water-now-button
  predicate: composes
  layer: ux
  category: structural
- source: ux.actioncomponent.water-now-button
  target: api.operation.start-watering
  predicate: triggers
  layer: ux
  category: behavioral
- source: navigation.route.plot-page
  target: ux.view.plot-dashboard
  predicate: maps-to
  layer: navigation
  category: structural
- source: navigation.navigationguard.signed-in-guard
  target: navigation.route.plot-page
  predicate: protects
  layer: navigation
  category: structural
- source: apm.metricinstrument.litres-used
  target: application.applicationcomponent.valve-controller
  predicate: monitors
  layer: apm
  category: behavioral
- source: apm.metricinstrument.litres-used
  target: motivation.goal.save-water
  predicate: measures-outcome
  layer: apm
  category: structural
- source: apm.alert.valve-stuck-open
  target: application.applicationcomponent.valve-controller
  predicate: monitors
  layer: apm
  category: behavioral
- source: apm.alert.sensor-silent
  target: application.applicationservice.moisture-service
  predicate: monitors
  layer: apm
  category: behavioral
- source: testing.testcasesketch.wet-soil-is-not-watered
  target: application.applicationservice.watering-service
  predicate: tests
  layer: testing
  category: behavioral
- source: testing.testcasesketch.wet-soil-is-not-watered
  target: motivation.requirement.water-only-dry-soil
  predicate: fulfills-requirements
  layer: testing
  category: structural
- source: testing.testcasesketch.valve-time-is-capped
  target: application.applicationcomponent.valve-controller
  predicate: tests
  layer: testing
  category: behavioral
- source: testing.testcasesketch.valve-time-is-capped
  target: motivation.requirement.valves-fail-shut
  predicate: fulfills-requirements
  layer: testing
  category: structural
- source: testing.testcasesketch.neighbour-cannot-water
  target: api.operation.start-watering
  predicate: tests
  layer: testing
  category: behavioral
- source: testing.testcasesketch.neighbour-cannot-water
  target: motivation.requirement.gardeners-control-own-plots
  predicate: fulfills-requirements
  layer: testing
  category: structural
