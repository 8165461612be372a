BEGIN TRANSACTION;
CREATE TABLE addresses (
	secret VARCHAR(32) NOT NULL, 
	address TEXT NOT NULL, 
	mailbox VARCHAR(64) NOT NULL, 
	serial INTEGER NOT NULL, 
	browser VARCHAR(64) NOT NULL, 
	asker VARCHAR(64) NOT NULL, 
	asked FLOAT NOT NULL, 
	standing VARCHAR(16) NOT NULL, 
	confirmer VARCHAR(64) NOT NULL, 
	sent BOOLEAN NOT NULL, 
	claim VARCHAR(16) NOT NULL, 
	held_until FLOAT NOT NULL, 
	failures INTEGER NOT NULL, 
	PRIMARY KEY (secret)
);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('5');
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at FLOAT, 
	PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,1.79858566697190308571e+09);
CREATE TABLE held (
	browser VARCHAR(64) NOT NULL, 
	table_id VARCHAR(32) NOT NULL, 
	link VARCHAR(64) NOT NULL, 
	PRIMARY KEY (browser, table_id, link), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "held" VALUES('4e74264456bc23a343ceeaff22f12b5d45489e1b338b93be16c18e564f753c0b','96e425fb613e2dd4b62560fb','jkQ-Etndu9EW82rYeIIODupm');
INSERT INTO "held" VALUES('4e74264456bc23a343ceeaff22f12b5d45489e1b338b93be16c18e564f753c0b','b045cd006eac23fc1253b4ac','K3hJEysYoTN3mzd9X6z0zqt5');
CREATE TABLE log (
	table_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	step TEXT, 
	back_to INTEGER, 
	PRIMARY KEY (table_id, number), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',0,'seat 1: tyres asphalt',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',1,'seat 1: attack 1 2 3 4 5 gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',2,'roll attack: clear, clear, hazard, clear, hazard, clear',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',3,'seat 1: 1',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',4,'seat 1: 2',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',5,'seat 1: 3',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',6,'seat 1: 4',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',7,'seat 1: 5',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',8,'seat 1: gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',9,'seat 1: attack 4 5 gas gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',10,'roll attack: clear, clear, clear, clear',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',11,'seat 1: 4',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',12,'seat 1: gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',13,'seat 1: gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',14,'seat 1: 5',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',15,'seat 1: attack 4 5 gas gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',16,'roll attack: clear, clear, clear, clear',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',17,'seat 1: 5',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',18,'seat 1: 4',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',19,'seat 1: gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',20,'seat 1: gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',21,'seat 1: attack 3 4 5 gas gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',22,'roll attack: clear, clear, hazard, clear, clear',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',23,'seat 1: 3',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',24,'seat 1: gas shortcut',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',25,'roll shortcut: flat',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',26,'seat 1: 4',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',27,'seat 1: 5',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',28,'seat 1: attack 4 5',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',29,'roll attack: hazard, hazard',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',30,'seat 1: 4',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',31,'seat 1: 5',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',32,'seat 1: attack 4 5 gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',33,'roll attack: clear, clear, hazard',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',34,'seat 1: 4',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',35,'seat 1: 5',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',36,'seat 1: gas hazard',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',37,'seat 1: attack 4 5',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',38,'roll attack: hazard, hazard',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',39,'seat 1: 4',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',40,'seat 1: 5',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',41,'seat 1: attack 4 5 gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',42,'roll attack: clear, clear, clear',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',43,'seat 1: 4',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',44,'seat 1: 5',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',45,'seat 1: gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',46,'seat 1: attack 2 3 4 5 gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',47,'roll attack: clear, hazard, hazard, clear, clear',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',48,'seat 1: 5',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',49,'seat 1: 4',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',50,'seat 1: 3',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',51,'seat 1: 2',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',52,'seat 1: gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',53,'seat 1: attack 1 2 3 4 5 gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',54,'roll attack: clear, clear, clear, hazard, hazard, hazard',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',55,'seat 1: 1',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',56,'seat 1: 2',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',57,'seat 1: 3',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',58,'seat 1: 4',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',59,'seat 1: 5',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',60,'seat 1: gas hazard',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',61,'seat 1: sisu',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',62,'seat 1: attack 4 5 gas',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',63,'roll attack: clear, clear, clear',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',64,'seat 1: 4',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',65,'seat 1: 5',NULL);
INSERT INTO "log" VALUES('b045cd006eac23fc1253b4ac',66,'seat 1: gas',NULL);
CREATE TABLE outages (
	ended FLOAT NOT NULL, 
	began FLOAT NOT NULL, 
	PRIMARY KEY (ended)
);
CREATE TABLE remarks (
	table_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	at VARCHAR(40) NOT NULL, 
	speaker TEXT NOT NULL, 
	seat INTEGER, 
	text TEXT NOT NULL, 
	once VARCHAR(64) NOT NULL, 
	PRIMARY KEY (table_id, number), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
CREATE TABLE studies (
	id VARCHAR(32) NOT NULL, 
	opening TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "studies" VALUES('dd54b8b7ccbb5be2aa11bc80','{
 "format": 1,
 "game": "rallyman",
 "rules": 1,
 "date": "",
 "private": false,
 "seats": [
  {
   "name": "Seat 1",
   "bot": null
  }
 ],
 "options": {
  "time_attack": true,
  "securing": true,
  "sisu": true,
  "traffic": true,
  "overtake_gear": false,
  "shakedown": false,
  "reshuffle": true,
  "weather": "fixed",
  "start_order": "seats",
  "gear_hazards": [
   1,
   1,
   2,
   2,
   2
  ],
  "gas_hazards": 1,
  "card_seconds": [
   50,
   40,
   30,
   20,
   10
  ],
  "loss_seconds": 60,
  "spare_seconds": 60,
  "loss_cards": [
   [
    4,
    1,
    1
   ],
   [
    4,
    1,
    1
   ],
   [
    2,
    2,
    2
   ],
   [
    2,
    2,
    2
   ],
   [
    0,
    3,
    3
   ]
  ],
  "shortcut_cards": {
   "clean": 5,
   "dirt": 3,
   "flat": 2
  }
 },
 "dice": {
  "commitment": "5feceb66ffc86f38d952786c6d696c79c2dbc239dd4e91b46729d73a27fb57e9"
 },
 "course": {
  "format": 1,
  "game": "rallyman",
  "name": "First Gear",
  "stages": [
   {
    "name": "Orchard Lane",
    "road": [
     {
      "straight": 6
     },
     {
      "corner": "right",
      "inside": 3,
      "slide": 4,
      "name": "Windmill"
     },
     {
      "straight": 6,
      "damage": [
       0,
       1
      ]
     },
     {
      "corner": "left",
      "inside": 2,
      "slide": 3,
      "shortcut": 3,
      "damage": [
       0,
       1
      ],
      "name": "Cider Press"
     },
     {
      "straight": 4,
      "checkpoint": true
     },
     {
      "bump": 3
     },
     {
      "straight": 6
     },
     {
      "corner": "right",
      "inside": 4,
      "damage": [
       1,
       0
      ]
     },
     {
      "straight": 4,
      "damage": [
       1,
       0
      ]
     },
     {
      "corner": "right",
      "inside": 2,
      "slide": 3,
      "damage": [
       1,
       0
      ],
      "name": "Duck Pond"
     },
     {
      "straight": 3
     },
     {
      "corner": "left",
      "inside": 3,
      "slide": 4,
      "shortcut": 4
     },
     {
      "straight": 5
     }
    ]
   }
  ],
  "description": "One gentle stage for learning, with a slide, a shortcut and a bump."
 },
 "steps": []
}
');
INSERT INTO "studies" VALUES('2afe28866d63be84fed06675','{
 "format": 1,
 "game": "grandprix",
 "rules": 1,
 "date": "",
 "private": false,
 "seats": [
  {
   "name": "Seat 1",
   "bot": null
  }
 ],
 "options": {
  "grid": "roll",
  "vehicle": "cars"
 },
 "dice": {
  "commitment": "5feceb66ffc86f38d952786c6d696c79c2dbc239dd4e91b46729d73a27fb57e9"
 },
 "course": {
  "format": 1,
  "game": "grandprix",
  "name": "County Fair",
  "description": "A short lap past the big tops. Flat out on the straights, and ease off for the bends.",
  "scenery": "fairground",
  "length": 22,
  "control": 10,
  "hazards": [
   {
    "space": 4,
    "name": "Loose Clay",
    "high": "check-2",
    "controlled": "clear"
   },
   {
    "space": 5,
    "name": "Gravel",
    "high": "wear",
    "controlled": "clear"
   },
   {
    "space": 6,
    "name": "Mud Hole",
    "high": "stop",
    "controlled": "clear"
   },
   {
    "space": 12,
    "name": "Puddle",
    "high": "stop",
    "controlled": "clear"
   },
   {
    "space": 13,
    "name": "Slick Patch",
    "high": "check-3",
    "controlled": "clear"
   },
   {
    "space": 17,
    "name": "Washboard",
    "high": "wear",
    "controlled": "clear"
   },
   {
    "space": 18,
    "name": "Deep Ruts",
    "high": "check-2",
    "controlled": "clear"
   }
  ]
 },
 "steps": []
}
');
CREATE TABLE subscriptions (
	table_id VARCHAR(32) NOT NULL, 
	seat INTEGER NOT NULL, 
	zone VARCHAR(64) NOT NULL, 
	told TEXT NOT NULL, 
	link VARCHAR(64) NOT NULL, 
	sends_link BOOLEAN NOT NULL, 
	secret VARCHAR(32), 
	channel TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	due FLOAT, 
	claim VARCHAR(16) NOT NULL, 
	held_until FLOAT NOT NULL, 
	failures INTEGER NOT NULL, 
	PRIMARY KEY (table_id, seat), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE, 
	FOREIGN KEY(secret) REFERENCES addresses (secret) ON DELETE CASCADE
);
CREATE TABLE tables (
	id VARCHAR(32) NOT NULL, 
	opening TEXT NOT NULL, 
	typed_dice BOOLEAN NOT NULL, 
	origin VARCHAR(16) NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	course TEXT NOT NULL, 
	drivers TEXT NOT NULL, 
	finished BOOLEAN NOT NULL, 
	updated VARCHAR(40) NOT NULL, hints BOOLEAN DEFAULT '0' NOT NULL, revision INTEGER DEFAULT '0' NOT NULL, sitting TEXT DEFAULT '{}' NOT NULL, awaited TEXT DEFAULT '[]' NOT NULL, wake FLOAT, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('96e425fb613e2dd4b62560fb','{
 "format": 1,
 "game": "rallyman",
 "rules": 1,
 "date": "2026-12-29",
 "private": true,
 "seats": [
  {
   "name": "Zoë",
   "bot": null
  }
 ],
 "options": {
  "time_attack": true,
  "securing": true,
  "sisu": true,
  "traffic": true,
  "overtake_gear": false,
  "shakedown": false,
  "reshuffle": true,
  "weather": "fixed",
  "start_order": "seats",
  "gear_hazards": [
   1,
   1,
   2,
   2,
   2
  ],
  "gas_hazards": 1,
  "card_seconds": [
   50,
   40,
   30,
   20,
   10
  ],
  "loss_seconds": 60,
  "spare_seconds": 60,
  "loss_cards": [
   [
    4,
    1,
    1
   ],
   [
    4,
    1,
    1
   ],
   [
    2,
    2,
    2
   ],
   [
    2,
    2,
    2
   ],
   [
    0,
    3,
    3
   ]
  ],
  "shortcut_cards": {
   "clean": 5,
   "dirt": 3,
   "flat": 2
  }
 },
 "dice": {
  "commitment": "dd3c02033b561ea58e342282191f90ccbfdb6ffe8922e65e01fe3fff3c70bfbb",
  "seed": "6ae3f0f816efa8bb41bb67564287d08199cbfd83508c32fc7ad3cbeb81c72679"
 },
 "course": {
  "format": 1,
  "game": "rallyman",
  "name": "First Gear",
  "stages": [
   {
    "name": "Orchard Lane",
    "road": [
     {
      "straight": 6
     },
     {
      "corner": "right",
      "inside": 3,
      "slide": 4,
      "name": "Windmill"
     },
     {
      "straight": 6,
      "damage": [
       0,
       1
      ]
     },
     {
      "corner": "left",
      "inside": 2,
      "slide": 3,
      "shortcut": 3,
      "damage": [
       0,
       1
      ],
      "name": "Cider Press"
     },
     {
      "straight": 4,
      "checkpoint": true
     },
     {
      "bump": 3
     },
     {
      "straight": 6
     },
     {
      "corner": "right",
      "inside": 4,
      "damage": [
       1,
       0
      ]
     },
     {
      "straight": 4,
      "damage": [
       1,
       0
      ]
     },
     {
      "corner": "right",
      "inside": 2,
      "slide": 3,
      "damage": [
       1,
       0
      ],
      "name": "Duck Pond"
     },
     {
      "straight": 3
     },
     {
      "corner": "left",
      "inside": 3,
      "slide": 4,
      "shortcut": 4
     },
     {
      "straight": 5
     }
    ]
   }
  ],
  "description": "One gentle stage for learning, with a slide, a shortcut and a bump."
 },
 "steps": []
}
',0,'trial','rallyman','First Gear','["Zo\u00eb"]',0,'2026-12-29T23:07:37.456615+00:00',0,0,'{"links":{"host":"jkQ-Etndu9EW82rYeIIODupm"}}','[0]',1.79858567245655798913e+09);
INSERT INTO "tables" VALUES('b045cd006eac23fc1253b4ac','{
 "format": 1,
 "game": "rallyman",
 "rules": 1,
 "date": "2026-12-29",
 "private": true,
 "seats": [
  {
   "name": "Zoë",
   "bot": null
  }
 ],
 "options": {
  "time_attack": true,
  "securing": true,
  "sisu": true,
  "traffic": true,
  "overtake_gear": false,
  "shakedown": false,
  "reshuffle": true,
  "weather": "fixed",
  "start_order": "seats",
  "gear_hazards": [
   1,
   1,
   2,
   2,
   2
  ],
  "gas_hazards": 1,
  "card_seconds": [
   50,
   40,
   30,
   20,
   10
  ],
  "loss_seconds": 60,
  "spare_seconds": 60,
  "loss_cards": [
   [
    4,
    1,
    1
   ],
   [
    4,
    1,
    1
   ],
   [
    2,
    2,
    2
   ],
   [
    2,
    2,
    2
   ],
   [
    0,
    3,
    3
   ]
  ],
  "shortcut_cards": {
   "clean": 5,
   "dirt": 3,
   "flat": 2
  }
 },
 "dice": {
  "commitment": "79447a4caa68cf76519526e09c8d81ea20ef11b1e980abbac2c2c70526728239",
  "seed": "7fcbe2a188dc677574c7002123fcaa48cb4bc814b48ca020ae9e527041cdb93a"
 },
 "course": {
  "format": 1,
  "game": "rallyman",
  "name": "First Gear",
  "stages": [
   {
    "name": "Orchard Lane",
    "road": [
     {
      "straight": 6
     },
     {
      "corner": "right",
      "inside": 3,
      "slide": 4,
      "name": "Windmill"
     },
     {
      "straight": 6,
      "damage": [
       0,
       1
      ]
     },
     {
      "corner": "left",
      "inside": 2,
      "slide": 3,
      "shortcut": 3,
      "damage": [
       0,
       1
      ],
      "name": "Cider Press"
     },
     {
      "straight": 4,
      "checkpoint": true
     },
     {
      "bump": 3
     },
     {
      "straight": 6
     },
     {
      "corner": "right",
      "inside": 4,
      "damage": [
       1,
       0
      ]
     },
     {
      "straight": 4,
      "damage": [
       1,
       0
      ]
     },
     {
      "corner": "right",
      "inside": 2,
      "slide": 3,
      "damage": [
       1,
       0
      ],
      "name": "Duck Pond"
     },
     {
      "straight": 3
     },
     {
      "corner": "left",
      "inside": 3,
      "slide": 4,
      "shortcut": 4
     },
     {
      "straight": 5
     }
    ]
   }
  ],
  "description": "One gentle stage for learning, with a slide, a shortcut and a bump."
 },
 "steps": []
}
',0,'trial','rallyman','First Gear','["Zo\u00eb"]',1,'2026-12-29T23:07:37.798925+00:00',0,1,'{"links":{"host":"K3hJEysYoTN3mzd9X6z0zqt5"}}','[]',NULL);
CREATE TABLE trials (
	table_id VARCHAR(32) NOT NULL, 
	contest VARCHAR(32) NOT NULL, 
	study VARCHAR(32) NOT NULL, 
	stage INTEGER NOT NULL, 
	rules TEXT NOT NULL, 
	ghost TEXT NOT NULL, 
	seconds FLOAT, 
	hinted BOOLEAN, 
	luck FLOAT, 
	PRIMARY KEY (table_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE, 
	FOREIGN KEY(study) REFERENCES studies (id)
);
INSERT INTO "trials" VALUES('96e425fb613e2dd4b62560fb','dd54b8b7ccbb5be2aa11bc80','dd54b8b7ccbb5be2aa11bc80',1,'','',NULL,NULL,NULL);
INSERT INTO "trials" VALUES('b045cd006eac23fc1253b4ac','dd54b8b7ccbb5be2aa11bc80','dd54b8b7ccbb5be2aa11bc80',1,'','',107.0,0,1.39161202374499168852e+01);
CREATE TABLE visits (
	table_id VARCHAR(32) NOT NULL, 
	seat INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	said INTEGER NOT NULL, 
	PRIMARY KEY (table_id, seat), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
CREATE INDEX ix_trials_contest ON trials (contest);
CREATE INDEX ix_tables_wake ON tables (wake);
CREATE INDEX ix_held_table_id ON held (table_id);
CREATE UNIQUE INDEX ix_addresses_mailbox ON addresses (mailbox, serial);
CREATE INDEX ix_subscriptions_secret ON subscriptions (secret);
COMMIT;
