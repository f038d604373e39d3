# Query builders, ORMs and document stores, whose calls Go code in the engine reads.
- name: squirrel
  path: github.com/Masterminds/squirrel
  calls:
    - symbols: ["*Builder.Exec*", "*Builder.Query*", "*Builder.Scan*", "*Builder.ToSql", "*Builder.MustSql", Sqlizer.ToSql, "Exec*With", "Query*With"]
      does: model
      reader: squirrel
    - {symbols: ["*.Exec*", "*.Query*"], does: sql}
    - {symbols: ["*Builder.*", "StatementBuilderType.*"], does: model, reader: expression}
- name: goqu
  path: github.com/doug-martin/goqu
  calls:
    - symbols: ["*Dataset.ToSQL", "SelectDataset.Scan*", "SelectDataset.Count*", "SelectDataset.Pluck*", "*Database.Scan*", TxDatabase.Wrap, "/exec.QueryExecutor.*"]
      does: model
      reader: goqu
    - {symbols: ["*Database.Exec*", "*Database.Query*"], does: sql}
    - {symbols: ["*Database.Prepare*"], does: prepare}
    - {symbols: ["Database.Begin*"], does: begin}
    - {symbols: [Database.WithTx], does: transaction}
    - {symbols: [TxDatabase.Commit], does: commit}
    - {symbols: [TxDatabase.Rollback], does: rollback}
    - {symbols: ["/exec.Scanner.*"], does: harmless}
    - {symbols: ["..."], does: model, reader: expression}
- name: GORM
  path: gorm.io/gorm
  errors:
    missing: [ErrRecordNotFound]
    duplicate: [ErrDuplicatedKey]
  calls:
    - symbols: [DB.Create, DB.CreateInBatches, DB.Save, "DB.Update*", DB.Delete, DB.Exec, "DB.First*", DB.Take, DB.Last, "DB.Find*", DB.Scan, DB.Count, DB.Pluck, DB.Row, DB.Rows]
      does: model
      reader: gorm
    - symbols: ["*Interface.Create*", "*Interface.Update*", "*Interface.Delete", "*Interface.Exec", "*Interface.First", "*Interface.Take", "*Interface.Last", "*Interface.Find*",
        "*Interface.Scan", "*Interface.Count", "*Interface.Row*"]
      does: model
      reader: gorm
    - symbols: &gormChain [DB.Model, DB.Table, DB.Raw, DB.Where, DB.Not, DB.Or, "DB.*Joins", DB.Select, DB.Omit, DB.Unscoped, DB.Attrs, DB.Assign, DB.Set, DB.Scopes,
        DB.Order, DB.Limit, DB.Offset, DB.Group, DB.Having, DB.Preload, DB.Debug]
      does: model
      reader: gorm chain
    - symbols: [DB.Clauses, DB.Distinct, DB.MapColumns, DB.InstanceSet, DB.Session, DB.WithContext, G, "*Interface.*", Statement.SetColumn]
      does: model
      reader: gorm chain
    - {symbols: [Association.Append, Association.Replace], does: unknown}
    - {symbols: [DB.Transaction], does: transaction}
    - {symbols: [DB.Begin], does: begin}
    - {symbols: [DB.Commit], does: commit}
    - {symbols: [DB.Rollback, DB.RollbackTo], does: rollback}
    - {symbols: [DB.AutoMigrate], does: ignore}
    - {symbols: ["..."], does: harmless}
- name: GORM version 1
  path: github.com/jinzhu/gorm
  errors:
    missing: [ErrRecordNotFound, IsRecordNotFoundError]
  calls:
    - symbols: [DB.Create, DB.Save, "DB.Update*", DB.Delete, DB.Exec, "DB.First*", DB.Take, DB.Last, DB.Find, DB.Scan, DB.Count, DB.Pluck, DB.Row, DB.Rows]
      does: model
      reader: gorm
    - {symbols: *gormChain, does: model, reader: gorm chain}
    - {symbols: [DB.New, DB.RecordNotFound, Scope.SetColumn], does: model, reader: gorm chain}
    - {symbols: [Association.Append, Association.Replace], does: unknown}
    - {symbols: [DB.Transaction], does: transaction}
    - {symbols: ["DB.Begin*"], does: begin}
    - {symbols: [DB.Commit], does: commit}
    - {symbols: ["DB.Rollback*"], does: rollback}
    - {symbols: [DB.AutoMigrate], does: ignore}
- name: bun
  path: github.com/uptrace/bun
  errors:
    driver: [/driver/pgdriver.Error]
  calls:
    - {symbols: [MergeQuery.Exec, MergeQuery.Scan], does: unknown}
    - symbols: [SelectQuery.Exec, "SelectQuery.Scan*", SelectQuery.Count, SelectQuery.Exists, SelectQuery.Rows, InsertQuery.Exec, InsertQuery.Scan,
        UpdateQuery.Exec, UpdateQuery.Scan, DeleteQuery.Exec, DeleteQuery.Scan, RawQuery.Exec, RawQuery.Scan]
      does: model
      reader: bun
    - {symbols: ["*Query.String", "*Query.AppendQuery", "*Query.Operation", UpdateQuery.FQN], does: harmless}
    - symbols: ["*.NewSelect", "*.NewInsert", "*.NewUpdate", "*.NewDelete", "*.NewRaw", "SelectQuery.*", "InsertQuery.*", "UpdateQuery.*", "DeleteQuery.*", "RawQuery.*", "QueryBuilder.Where*"]
      does: model
      reader: bun chain
    - {symbols: ["*Query.*"], does: harmless}
    - {symbols: ["*.Exec", "*.ExecContext", "*.Query", "*.QueryContext", "*.QueryRow*"], does: sql}
    - {symbols: ["DB.Prepare*"], does: prepare}
    - {symbols: ["*.Begin", "*.BeginTx"], does: begin}
    - {symbols: ["*.RunInTx"], does: transaction}
    - {symbols: [Tx.Commit], does: commit}
    - {symbols: [Tx.Rollback], does: rollback}
    - {symbols: ["..."], does: harmless}
- name: go-pg
  path: github.com/go-pg/pg
  errors:
    missing: [ErrNoRows]
    duplicate: [Error.IntegrityViolation]
    driver: [Error]
  calls:
    - {symbols: ["*.CopyFrom", "/orm.*.CopyFrom", /orm.Query.SelectOrInsert], does: unknown}
    - {symbols: ["*.Exec*", "*.Query*", "/orm.DB.Exec*", "/orm.DB.Query*", "/orm.Query.Exec*", "/orm.Query.Query*"], does: model, reader: go-pg text}
    - symbols: [/orm.Query.Insert, "/orm.Query.Update*", /orm.Query.Delete, /orm.Query.ForceDelete, "/orm.Query.Select*", /orm.Query.First, /orm.Query.Last,
        "/orm.Query.Count*", /orm.Query.Exists]
      does: model
      reader: go-pg
    - {symbols: ["/orm.Query.Create*", "/orm.Query.Drop*", /orm.Query.ForEach, /orm.Query.CopyTo, /orm.Query.AppendQuery, /orm.Query.TableModel], does: harmless}
    - {symbols: ["Model*", "*.Model*", "/orm.DB.Model*", "/orm.NewQuery*", "/orm.Query.*", Scan, Array], does: model, reader: go-pg chain}
    - {symbols: ["*.Prepare", Tx.Stmt], does: prepare}
    - {symbols: ["*.Begin*", "*.RunInTransaction"], does: model, reader: go-pg transaction}
    - {symbols: ["Tx.Commit*"], does: commit}
    - {symbols: ["Tx.Rollback*", "Tx.Close*"], does: rollback}
    - {symbols: ["..."], does: harmless}
- name: Pop
  path: github.com/gobuffalo/pop
  aliases: [github.com/ory/pop]
  calls:
    - {symbols: [Connection.Transaction], does: transaction}
    # Its statements are not read.
    - {symbols: [Connection.Create, Connection.Save, "Connection.Update*", "Connection.ValidateAnd*", Connection.Destroy, "Query.Exec*", Query.UpdateQuery, Query.Delete], does: unknown}
    - {symbols: ["..."], does: harmless}
- name: xorm
  path: xorm.io/xorm
  calls:
    - {symbols: ["Session.Import*", "Engine.Import*"], does: unknown}
    - symbols: ["Session.Insert*", Session.Update, Session.Delete, Session.Truncate, Session.Exec, "Session.Query*", "Session.Get*", "Session.Find*", Session.Exist,
        Session.Count, "Session.Sum*", Session.Rows, Session.Iterate,
        "Engine.Insert*", Engine.Update, Engine.Delete, Engine.Truncate, Engine.Exec, "Engine.Query*", Engine.Get, "Engine.Find*", Engine.Exist,
        Engine.Count, "Engine.Sum*", Engine.Rows, Engine.Iterate]
      does: model
      reader: xorm
    - {symbols: [Engine.Transaction], does: transaction}
    # The library's own interfaces do not show whether they hold a session.
    - {symbols: ["*Interface.Insert*", "*Interface.Update", "*Interface.Delete", "*Interface.Truncate", "*Interface.Exec"], does: unknown}
    - {symbols: ["Session.*", "Engine.*", "*Interface.*"], does: model, reader: xorm session}
    - {symbols: ["..."], does: harmless}
- name: xorm's builder
  path: xorm.io/builder
  calls:
    - {symbols: [Builder.ToSQL, Builder.ToBoundSQL], does: model, reader: xorm text}
    - {symbols: ["..."], does: model, reader: expression}
- name: pgx batches
  path: github.com/jackc/pgx
  calls:
    - symbols: [Batch.Queue, "QueuedQuery.*", "BatchResults.*", "*.SendBatch", "*.CopyFrom", "/pgxpool.*.SendBatch", "/pgxpool.*.CopyFrom"]
      does: model
      reader: batch
- name: scany
  path: github.com/georgysavva/scany
  errors:
    missing: [/pgxscan.NotFound, /sqlscan.NotFound, /dbscan.NotFound, /dbscan.ErrNotFound]
  calls:
    - {symbols: [/pgxscan.Get, /pgxscan.Select, /pgxscan.API.Get, /pgxscan.API.Select, /sqlscan.Get, /sqlscan.Select, /sqlscan.API.Get, /sqlscan.API.Select], does: sql}
    - {symbols: ["..."], does: harmless}
- name: MongoDB
  path: go.mongodb.org/mongo-driver
  errors:
    missing: [/mongo.ErrNoDocuments]
    duplicate: [/mongo.IsDuplicateKeyError]
    driver: [/mongo.WriteException, /mongo.BulkWriteException]
  calls:
    - symbols: ["/mongo.Collection.Insert*", "/mongo.Collection.Update*", /mongo.Collection.ReplaceOne, "/mongo.Collection.Delete*", "/mongo.Collection.Find*", /mongo.Collection.BulkWrite,
        /mongo.Collection.CountDocuments, /mongo.Collection.Distinct, /mongo.Collection.Aggregate, "/mongo.IndexView.Create*"]
      does: model
      reader: mongo
    - {symbols: [/mongo.Client.BulkWrite], does: unknown}
    - symbols: ["/mongo.Session*.WithTransaction", "/mongo.Session*.StartTransaction", "/mongo.Session*.CommitTransaction", "/mongo.Session*.AbortTransaction",
        /mongo.NewSessionContext, /mongo.SessionFromContext, /mongo.WithSession, "/mongo.Client.UseSession*"]
      does: model
      reader: mongo session
      source: {name: the MongoDB transaction, window: 2m}
    - {symbols: ["/bson.NewObjectID*", "/bson/primitive.NewObjectID*"], does: random}
    - {symbols: ["..."], does: harmless}
- name: DynamoDB
  path: github.com/aws/aws-sdk-go-v2/service/dynamodb
  errors:
    duplicate: [/types.ConditionalCheckFailedException, /types.TransactionCanceledException]
  calls:
    - symbols: [Client.PutItem, Client.UpdateItem, Client.DeleteItem, Client.GetItem, Client.Query, Client.Scan, Client.TransactWriteItems, Client.BatchWriteItem]
      does: model
      reader: dynamodb
    - {symbols: ["Client.*Execute*"], does: unknown}
    - {symbols: ["..."], does: harmless}
- name: DynamoDB's expressions and attribute values
  path: github.com/aws/aws-sdk-go-v2/feature/dynamodb
  calls:
    - {symbols: ["/attributevalue.Marshal", "/attributevalue.MarshalMap"], does: encode}
    - {symbols: [/attributevalue.Unmarshal, /attributevalue.UnmarshalMap, /attributevalue.UnmarshalListOfMaps], does: decode}
    - &dynamoUpdates {symbols: [/expression.Set, /expression.Add, /expression.Remove, /expression.Delete, "/expression.UpdateBuilder.*"], does: model, reader: dynamodb update}
    - &dynamoExpressions {symbols: ["/expression.*", "/expression.*.*"], does: model, reader: expression}
- name: DynamoDB in the AWS SDK for Go v1
  path: github.com/aws/aws-sdk-go/service/dynamodb
  errors:
    duplicate: [ConditionalCheckFailedException, TransactionCanceledException]
  calls:
    - {symbols: ["DynamoDB.*Execute*", "DynamoDB.*ItemRequest", "DynamoDB.*WriteItemsRequest", "/dynamodbiface.DynamoDBAPI.*Execute*", "/dynamodbiface.DynamoDBAPI.*ItemRequest"], does: unknown}
    - {symbols: ["DynamoDB.*Pages*", "DynamoDB.*Request", "/dynamodbiface.DynamoDBAPI.*Pages*", "/dynamodbiface.DynamoDBAPI.*Request"], does: harmless}
    - symbols: ["DynamoDB.PutItem*", "DynamoDB.UpdateItem*", "DynamoDB.DeleteItem*", "DynamoDB.GetItem*", "DynamoDB.Query*", "DynamoDB.Scan*", "DynamoDB.*WriteItem*",
        "/dynamodbiface.DynamoDBAPI.PutItem*", "/dynamodbiface.DynamoDBAPI.UpdateItem*", "/dynamodbiface.DynamoDBAPI.DeleteItem*", "/dynamodbiface.DynamoDBAPI.GetItem*",
        "/dynamodbiface.DynamoDBAPI.Query*", "/dynamodbiface.DynamoDBAPI.Scan*", "/dynamodbiface.DynamoDBAPI.*WriteItem*"]
      does: model
      reader: dynamodb
    - {symbols: [/dynamodbattribute.Marshal, /dynamodbattribute.MarshalMap], does: encode}
    - {symbols: [/dynamodbattribute.Unmarshal, /dynamodbattribute.UnmarshalMap, /dynamodbattribute.UnmarshalListOfMaps], does: decode}
    - *dynamoUpdates
    - *dynamoExpressions
    - {symbols: ["..."], does: harmless}
# The client that ent generates is first-party code, which the engine reads without rows.
- name: ent
  path: entgo.io/ent
  errors:
    duplicate: [/dialect/sql/sqlgraph.IsConstraintError, /dialect/sql/sqlgraph.IsUniqueConstraintError]
  calls:
    - {symbols: ["/dialect/sql.Field*", "/dialect/sql.*Predicates", "/dialect/sql.Conflict*", "/dialect/sql.ResolveWith*", /dialect/sql.DoNothing], does: model, reader: expression}
    - {symbols: ["/dialect.*.Exec*", "/dialect/sql.*.Exec*", "/dialect/sql/sqlgraph.*Node*", /dialect/sql/sqlgraph.BatchCreate], does: unknown}
    - {symbols: ["..."], does: harmless}
