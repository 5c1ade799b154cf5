/** The databases, brokers and other servers that compose files run. */
import { load as parseYaml } from 'js-yaml';
import { stringOf, tableAt, readProjectFile } from './manifests';
import type { SoftwareType } from './mappedElement';
import type { Project } from './project';

export interface KnownService {
  readonly name: string;
  readonly softwareType: SoftwareType;
  readonly image: RegExp;
  /** Matches the last part of the name of a library that is a client of it. */
  readonly client: RegExp;
}

function known(name: string, softwareType: SoftwareType, image: RegExp, clients: string): KnownService {
  return { name, softwareType, image, client: new RegExp(`(^|[/.])(${clients})(/v\\d+)?$`, 'i') };
}

export const KNOWN_SERVICES: readonly KnownService[] = [
  known(
    'PostgreSQL',
    'dbms',
    /^(postg|pgvector)/,
    'pg|pq|pgx|postgres(ql)?|psycopg2?(-binary)?|asyncpg|npgsql',
  ),
  known('MySQL', 'dbms', /^mysql/, 'mysql2?|pymysql|mysqlclient'),
  known('MariaDB', 'dbms', /^mariadb/, 'mariadb'),
  known('MongoDB', 'dbms', /^mongo(db)?$/, 'mongodb|mongoose|pymongo|mongo-driver'),
  known('SQLite', 'dbms', /^sqlite$/, '(better-|go-|aio|ru)?sqlite3?|sqlite-wasm'),
  known('Elasticsearch', 'dbms', /^elasticsearch/, '(go-)?elasticsearch'),
  known('Redis', 'cache', /^redis(-stack.*)?$/, '(io|go-)?redis'),
  known('Memcached', 'cache', /^memcached/, 'memcached|pymemcache|gomemcache'),
  known('Kafka', 'message-broker', /^(cp-)?kafka$/, 'kafka(js|-go|-python)?|sarama|confluent-kafka'),
  known('RabbitMQ', 'message-broker', /^rabbitmq/, 'rabbitmq|amqplib|pika|amqp091-go'),
  known('NATS', 'message-broker', /^nats$/, 'nats|nats\\.go|nats-py'),
];

export interface ComposeService {
  readonly path: string;
  readonly key: string;
  readonly image: string;
  /** The image without its registry, owner or tag. */
  readonly imageName: string;
}

const COMPOSE_FILE = /(^|\/)((docker-)?compose[\w.-]*|docker-compose\/[\w.-]+)\.ya?ml$/;

/** A service that the project builds, or whose image bears its name, is its own code and is left out. */
export function readComposeServices(project: Project): { services: ComposeService[]; unreadable: string[] } {
  const services: ComposeService[] = [];
  const unreadable: string[] = [];
  const paths = project.paths.filter((path) => COMPOSE_FILE.test(path));
  for (const path of paths.sort((a, b) => a.length - b.length)) {
    try {
      services.push(...servicesIn(path, readProjectFile(project, path)));
    } catch {
      unreadable.push(path);
    }
  }
  const ownName = project.name.toLowerCase();
  return { services: services.filter(({ image }) => !image.split(/[/:]/).includes(ownName)), unreadable };
}

function servicesIn(path: string, text: string): ComposeService[] {
  // Compose has tags of its own, which say how files are merged.
  const table = tableAt(parseYaml(text.replace(/!(reset|override)\b/g, '')), 'services');
  return Object.keys(table).flatMap((key) => {
    const service = tableAt(table, key);
    const image = stringOf(service.image)?.replace(/\$\{\w+:?-([^}]*)\}/g, '$1');
    const imageName = /([a-z][\w.-]*)(?::[^/]*|@.*)?$/.exec(image ?? '')?.[1];
    if (image === undefined || imageName === undefined || 'build' in service) return [];
    return [{ path, key, image, imageName }];
  });
}
