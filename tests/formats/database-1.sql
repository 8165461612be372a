BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE log (
	table_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	step TEXT, 
	back_to INTEGER, 
	PRIMARY KEY (table_id, number), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',0,'seat 1: tyres asphalt',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',1,'seat 2: tyres asphalt',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',2,'seat 1: attack 1 2 3 4 5 gas gas',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',3,'roll attack: clear, clear, clear, clear, clear, clear, clear',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',4,'seat 1: 1',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',5,'seat 1: 2',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',6,'seat 1: 3',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',7,'seat 1: gas',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',8,'seat 1: gas shortcut',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',9,'roll shortcut: clean',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',10,'seat 1: 4',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',11,'seat 1: 5',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',12,'seat 1: attack 4 5 gas gas',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',13,'roll attack: clear, clear, clear, clear',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',14,'seat 1: 4',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',15,'seat 1: gas',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',16,'seat 1: 5',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',17,'seat 1: gas',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',18,'seat 2: 1',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',19,'roll die 1: clear',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',20,'seat 2: 2',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',21,'roll die 2: clear',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',22,'seat 2: 3',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',23,'roll die 3: hazard',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',24,'seat 2: 4',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',25,'roll die 4: hazard',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',26,'seat 2: stop',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',27,'seat 1: attack 4 5',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',28,'roll attack: hazard, hazard',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',29,'seat 1: 4',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',30,'seat 1: 5',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',31,'seat 2: 3',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',32,'roll die 3: hazard',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',33,'seat 2: gas',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',34,'roll gas: clear',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',35,'seat 2: gas',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',36,'roll gas: clear',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',37,'seat 2: 4',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',38,'roll die 4: clear',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',39,'seat 2: 5',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',40,'roll die 5: clear',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',41,'seat 2: 4',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',42,'roll die 4: clear',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',43,'seat 2: 3',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',44,'roll die 3: clear',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',45,'seat 2: gas',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',46,'roll gas: clear',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',47,'seat 2: gas',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',48,'roll gas: clear',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',49,'seat 2: stop',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',50,'seat 2: 4',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',51,'roll die 4: clear',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',52,'seat 2: 5',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',53,'roll die 5: hazard',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',54,'seat 2: gas',NULL);
INSERT INTO "log" VALUES('05d74f42d470e88b6b22f399',55,'roll gas: clear',NULL);
INSERT INTO "log" VALUES('3c2faba2c4bbfbf4d8edd2be',0,'seat 1: tyres snow',NULL);
INSERT INTO "log" VALUES('3c2faba2c4bbfbf4d8edd2be',1,NULL,0);
INSERT INTO "log" VALUES('3c2faba2c4bbfbf4d8edd2be',2,'seat 1: tyres asphalt',NULL);
INSERT INTO "log" VALUES('3c2faba2c4bbfbf4d8edd2be',3,'seat 1: 1',NULL);
INSERT INTO "log" VALUES('3c2faba2c4bbfbf4d8edd2be',4,'typed die 1: hazard',NULL);
CREATE TABLE tables (
	id VARCHAR(32) NOT NULL, 
	opening TEXT NOT NULL, 
	typed_dice BOOLEAN NOT NULL, 
	origin VARCHAR(16) NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	course TEXT NOT NULL, 
	drivers TEXT NOT NULL, 
	finished BOOLEAN NOT NULL, 
	updated VARCHAR(40) NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('05d74f42d470e88b6b22f399','{
 "format": 1,
 "game": "rallyman",
 "rules": 1,
 "date": "2026-01-02",
 "private": true,
 "seats": [
  {
   "name": "Bot 1",
   "bot": "club"
  },
  {
   "name": "Bot 2",
   "bot": "novice"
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
  "commitment": "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b",
  "seed": "1"
 },
 "course": {
  "format": 1,
  "game": "rallyman",
  "name": "Lane",
  "stages": [
   {
    "name": "Lane",
    "road": [
     {
      "straight": 4,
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
       1,
       2
      ]
     },
     {
      "straight": 3,
      "checkpoint": true
     },
     {
      "bump": 3
     },
     {
      "straight": 5
     }
    ],
    "assistance": false
   }
  ]
 },
 "steps": []
}
',0,'raced','rallyman','Lane','["Bot 1", "Bot 2"]',1,'2026-12-25T09:06:31.523906+00:00');
INSERT INTO "tables" VALUES('3c2faba2c4bbfbf4d8edd2be','{
 "format": 1,
 "game": "rallyman",
 "rules": 1,
 "date": "2026-01-02",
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
  "commitment": "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b",
  "seed": "1"
 },
 "course": {
  "format": 1,
  "game": "rallyman",
  "name": "Lane",
  "stages": [
   {
    "name": "Lane",
    "road": [
     {
      "straight": 4,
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
       1,
       2
      ]
     },
     {
      "straight": 3,
      "checkpoint": true
     },
     {
      "bump": 3
     },
     {
      "straight": 5
     }
    ],
    "assistance": false
   }
  ]
 },
 "steps": []
}
',1,'raced','rallyman','Lane','["Zo\u00eb"]',0,'2026-12-25T09:06:31.572578+00:00');
COMMIT;
