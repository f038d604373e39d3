# Search engines and stores of objects and files. A write converges only where the row can see its document's id.
- name: Elasticsearch
  path: github.com/elastic/go-elasticsearch
  calls:
    - &derived {symbols: [/esapi.DeleteRequest.Do, /typedapi/core/delete.Delete.Do], does: effect, effect: derived, what: search document, converges: true}
    - {<<: *derived, symbols: [/esapi.IndexRequest.Do, /esapi.CreateRequest.Do], if: DocumentID}
    - symbols: [/esapi.Index, /esapi.Create, /esapi.Delete, /esapi.Update, /esapi.UpdateByQuery, /esapi.DeleteByQuery, /esapi.Bulk,
        /esapi.IndexRequest.Do, /esapi.CreateRequest.Do, "/esapi.Update*Request.Do", /esapi.BulkRequest.Do, /esutil.BulkIndexer.Add,
        /typedapi/core/index.Index.Do, /typedapi/core/create.Create.Do, /typedapi/core/update.Update.Do, /typedapi/core/bulk.Bulk.Do]
      does: unknown
    - {symbols: [/esapi.SearchRequest.Do, /esapi.GetRequest.Do, /esapi.CountRequest.Do, /typedapi/core/search.Search.Do, /typedapi/core/get.Get.Do], does: harmless}
- name: olivere/elastic
  path: github.com/olivere/elastic
  calls:
    - {<<: *derived, symbols: [DeleteService.Do]}
    - {symbols: [SearchService.Do, GetService.Do, CountService.Do, "*ExistsService.Do", ScrollService.Do], does: harmless}
    - {symbols: [IndexService.Do, BulkProcessor.Add], does: unknown}
- name: OpenSearch
  path: github.com/opensearch-project/opensearch-go/opensearchapi
  calls:
    - {<<: *derived, symbols: [Client.Index, documentClient.Create], if: DocumentID}
    - {<<: *derived, symbols: [Client.Index], converges: false}
    - {<<: *derived, symbols: [documentClient.Delete]}
- name: Meilisearch
  path: github.com/meilisearch/meilisearch-go
  calls:
    - {symbols: ["*.UpdateDocumentsByFunction*"], does: unknown}
    - {<<: *derived, symbols: ["*.AddDocuments*", "*.UpdateDocuments*", "*.Delete*Document*"]}
- name: Typesense
  path: github.com/typesense/typesense-go/typesense
  calls:
    - {<<: *derived, symbols: [DocumentsInterface.Upsert, DocumentsInterface.Import], if: ID}
    - {symbols: [DocumentsInterface.Upsert, DocumentsInterface.Create, "DocumentsInterface.Import*"], does: unknown}
    - {<<: *derived, symbols: ["Document*Interface.Update", "Document*Interface.Delete"]}
    # A second collection of one name is refused.
    - {<<: *derived, symbols: [CollectionsInterface.Create, CollectionInterface.Update, CollectionInterface.Delete], what: search collection}
- name: MinIO
  path: github.com/minio/minio-go
  calls:
    - {symbols: [Client.PutObject, Client.FPutObject], does: effect, effect: call, what: object upload, converges: true, key_args: 2}
    - {symbols: [Client.RemoveObject], does: effect, effect: call, what: object delete, converges: true}
- name: Azure Blob Storage
  path: github.com/Azure/azure-sdk-for-go/sdk/storage/azblob
  calls:
    - {symbols: ["Client.Upload*"], does: effect, effect: call, what: blob upload, converges: true, key_args: 2}
    - {symbols: [Client.DeleteBlob], does: effect, effect: call, what: blob delete, converges: true, key_args: 2}
    # A second container of one name is refused.
    - {symbols: [Client.CreateContainer, Client.DeleteContainer], does: effect, effect: call, what: blob container, converges: true}
- name: Alibaba Cloud OSS
  path: github.com/aliyun/aliyun-oss-go-sdk/oss
  calls:
    - {symbols: [Client.Bucket, Bucket.SignURL], does: harmless}
    # With this option the write may be a guard, which no row can say.
    - {symbols: &ossUploads [Bucket.PutObject, Bucket.PutObjectFromFile], if: ForbidOverWrite, does: unknown}
    - {symbols: *ossUploads, does: effect, effect: call, what: object upload, converges: true}
    - {symbols: [Bucket.DeleteObject], does: effect, effect: call, what: object delete, converges: true}
# A file that its receiver has already taken away is delivered anew, so an upload is not known to converge.
- name: SFTP
  path: github.com/pkg/sftp
  calls:
    - {symbols: [Client.Create], does: effect, effect: call, what: SFTP upload}
    - {symbols: [Client.OpenFile], does: unknown}
    - {symbols: ["Client.Remove*", "Client.*Rename"], does: effect, effect: call, what: SFTP change, converges: true}
    - {symbols: ["..."], does: harmless}
- name: FTP
  path: github.com/jlaffaye/ftp
  calls:
    - {symbols: ["ServerConn.Stor*", ServerConn.Append], does: effect, effect: call, what: FTP upload}
    - {symbols: [ServerConn.Delete, "ServerConn.Remove*", ServerConn.Rename], does: effect, effect: call, what: FTP change, converges: true}
# These replace the whole file of a name, which mostly leaves the same.
- name: Moov's SFTP client
  path: github.com/moov-io/go-sftp
  calls:
    - {symbols: [Client.UploadFile], does: effect, effect: call, what: SFTP upload, settles: true}
    - {symbols: [Client.Delete], does: effect, effect: call, what: SFTP change, converges: true}
- name: Moov's FTP client
  path: github.com/moov-io/go-ftp
  calls:
    - {symbols: [Client.UploadFile], does: effect, effect: call, what: FTP upload, settles: true}
    - {symbols: [Client.Delete], does: effect, effect: call, what: FTP change, converges: true}
