# Query builders, ORMs and document stores, whose calls Go code in the engine reads.
- name: squirrel
  path: github.com/Masterminds/squirrel
  calls:
    - {symbols: ["*Builder.Exec*", "*Builder.Query*", "*Builder.Scan*", "*Builder.ToSql", "*Builder.MustSql"], does: model, reader: squirrel}
- name: GORM
  path: gorm.io/gorm
  errors:
    missing: [ErrRecordNotFound]
    duplicate: [ErrDuplicatedKey]
  calls:
    - symbols: [DB.Create, DB.CreateInBatches, DB.Save, DB.Update, DB.Updates, DB.UpdateColumn, DB.UpdateColumns, DB.Delete, DB.Exec,
        DB.First, DB.Take, DB.Last, DB.Find, DB.Scan, DB.Count, DB.Pluck, DB.FirstOrCreate, DB.Row, DB.Rows]
      does: model
      reader: gorm
    - {symbols: [DB.Transaction], does: transaction}
    - {symbols: [DB.Begin], does: begin}
    - {symbols: [DB.Commit], does: commit}
    - {symbols: [DB.Rollback], does: rollback}
    - {symbols: [DB.AutoMigrate], does: ignore}
- name: MongoDB
  path: go.mongodb.org/mongo-driver
  errors:
    missing: [/mongo.ErrNoDocuments]
    duplicate: [/mongo.IsDuplicateKeyError]
    driver: [/mongo.WriteException, /mongo.BulkWriteException]
  calls:
    - symbols: ["/mongo.Collection.Insert*", "/mongo.Collection.Update*", /mongo.Collection.ReplaceOne, "/mongo.Collection.Delete*", "/mongo.Collection.Find*",
        /mongo.Collection.CountDocuments, /mongo.Collection.Aggregate, "/mongo.IndexView.Create*"]
      does: model
      reader: mongo
    - {symbols: [/mongo.Collection.BulkWrite], does: unknown}
    - {symbols: [/mongo.Session.WithTransaction], does: transaction, source: {name: the MongoDB transaction, window: 2m}}
    - {symbols: ["/bson.NewObjectID*", "/bson/primitive.NewObjectID*"], does: random}
    - {symbols: ["..."], does: harmless}
- name: DynamoDB
  path: github.com/aws/aws-sdk-go-v2
  errors:
    duplicate: [/service/dynamodb/types.ConditionalCheckFailedException, /service/dynamodb/types.TransactionCanceledException]
  calls:
    - symbols: [/service/dynamodb.Client.PutItem, /service/dynamodb.Client.UpdateItem, /service/dynamodb.Client.DeleteItem, /service/dynamodb.Client.GetItem, /service/dynamodb.Client.TransactWriteItems]
      does: model
      reader: dynamodb
    - {symbols: [/feature/dynamodb/attributevalue.MarshalMap], does: encode}
    - {symbols: [/feature/dynamodb/attributevalue.UnmarshalMap], does: decode}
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
