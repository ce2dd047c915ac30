-- One script for every database: the placeholders stand for the types that differ. Times are epoch milliseconds.

CREATE TABLE application (
  name VARCHAR(100) NOT NULL PRIMARY KEY,
  format VARCHAR(20) NOT NULL,
  revision BIGINT NOT NULL,
  hash BIGINT NOT NULL,
  approval BOOLEAN NOT NULL,
  nacos_connection VARCHAR(100),
  nacos_group VARCHAR(128),
  nacos_data_id VARCHAR(255),
  CONSTRAINT one_application_per_nacos_document UNIQUE (nacos_connection, nacos_group, nacos_data_id)
) ${options};

CREATE TABLE revision (
  application VARCHAR(100) NOT NULL,
  revision BIGINT NOT NULL,
  content ${bytes} NOT NULL,
  hash BIGINT NOT NULL,
  made_at BIGINT NOT NULL,
  author VARCHAR(255) NOT NULL,
  approver VARCHAR(255),
  note VARCHAR(1000) NOT NULL,
  PRIMARY KEY (application, revision),
  FOREIGN KEY (application) REFERENCES application (name) ON DELETE CASCADE
) ${options};
CREATE INDEX revision_by_hash ON revision (application, hash);

-- A document that waits for approval or is being tried, and what became of it. The details are JSON.
CREATE TABLE document_change (
  id VARCHAR(36) NOT NULL PRIMARY KEY,
  application VARCHAR(100) NOT NULL,
  state VARCHAR(20) NOT NULL,
  content ${bytes} NOT NULL,
  details ${bytes} NOT NULL,
  made_at BIGINT NOT NULL,
  changed_at BIGINT NOT NULL,
  FOREIGN KEY (application) REFERENCES application (name) ON DELETE CASCADE
) ${options};
CREATE INDEX document_change_by_time ON document_change (application, made_at);
CREATE INDEX document_change_by_state ON document_change (state, changed_at);

CREATE TABLE account (
  name VARCHAR(255) NOT NULL PRIMARY KEY,
  password_hash VARCHAR(255)
) ${options};

-- The application * stands for all.
CREATE TABLE account_role (
  account VARCHAR(255) NOT NULL,
  application VARCHAR(100) NOT NULL,
  role_name VARCHAR(20) NOT NULL,
  PRIMARY KEY (account, application),
  FOREIGN KEY (account) REFERENCES account (name) ON DELETE CASCADE
) ${options};

-- A token belongs to an application or to an account.
CREATE TABLE token (
  id VARCHAR(36) NOT NULL PRIMARY KEY,
  hash VARCHAR(64) NOT NULL UNIQUE,
  application VARCHAR(100),
  account VARCHAR(255),
  label VARCHAR(1000) NOT NULL,
  made_at BIGINT NOT NULL,
  expires_at BIGINT,
  FOREIGN KEY (application) REFERENCES application (name) ON DELETE CASCADE,
  FOREIGN KEY (account) REFERENCES account (name) ON DELETE CASCADE
) ${options};

CREATE TABLE audit_entry (
  id ${identity} PRIMARY KEY,
  made_at BIGINT NOT NULL,
  account VARCHAR(255) NOT NULL,
  address VARCHAR(100) NOT NULL,
  action VARCHAR(40) NOT NULL,
  application VARCHAR(100),
  detail VARCHAR(2000) NOT NULL
) ${options};
CREATE INDEX audit_entry_by_application ON audit_entry (application, id);

-- The tables from here on hold nothing that a backup needs.

CREATE TABLE fleet_server (
  id VARCHAR(36) NOT NULL PRIMARY KEY,
  started_at BIGINT NOT NULL,
  seen_at BIGINT NOT NULL
) ${options};

-- Every report passes through it, which would flood a write-ahead log, its archive and its replicas.
CREATE ${unlogged} TABLE relay_batch (
  server_id VARCHAR(36) NOT NULL,
  batch BIGINT NOT NULL,
  made_at BIGINT NOT NULL,
  content ${bytes} NOT NULL,
  PRIMARY KEY (server_id, batch)
) ${options};

CREATE TABLE pool_point (
  pool VARCHAR(36) NOT NULL,
  made_at BIGINT NOT NULL,
  figures VARCHAR(2000) NOT NULL,
  PRIMARY KEY (made_at, pool)
) ${options};
CREATE INDEX pool_point_by_pool ON pool_point (pool, made_at);

CREATE TABLE sent_notice (
  subject VARCHAR(36) NOT NULL PRIMARY KEY,
  state VARCHAR(20) NOT NULL,
  content VARCHAR(36) NOT NULL,
  sender VARCHAR(64) NOT NULL,
  notice BIGINT NOT NULL,
  sent_at BIGINT NOT NULL
) ${options};

-- The names and types that Spring Session's queries expect.
CREATE TABLE SPRING_SESSION (
  PRIMARY_ID CHAR(36) NOT NULL PRIMARY KEY,
  SESSION_ID CHAR(36) NOT NULL UNIQUE,
  CREATION_TIME BIGINT NOT NULL,
  LAST_ACCESS_TIME BIGINT NOT NULL,
  MAX_INACTIVE_INTERVAL INT NOT NULL,
  EXPIRY_TIME BIGINT NOT NULL,
  PRINCIPAL_NAME VARCHAR(255)
) ${options};
CREATE INDEX session_by_expiry ON SPRING_SESSION (EXPIRY_TIME);
CREATE INDEX session_by_principal ON SPRING_SESSION (PRINCIPAL_NAME);

CREATE TABLE SPRING_SESSION_ATTRIBUTES (
  SESSION_PRIMARY_ID CHAR(36) NOT NULL,
  ATTRIBUTE_NAME VARCHAR(200) NOT NULL,
  ATTRIBUTE_BYTES ${bytes} NOT NULL,
  PRIMARY KEY (SESSION_PRIMARY_ID, ATTRIBUTE_NAME),
  FOREIGN KEY (SESSION_PRIMARY_ID) REFERENCES SPRING_SESSION (PRIMARY_ID) ON DELETE CASCADE
) ${options};
