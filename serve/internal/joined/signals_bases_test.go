package joined

import (
	"slices"
	"testing"
)

func TestWhatABaseNames(t *testing.T) {
	names := serviceNames{}
	for _, name := range []string{"cart-service", "billing", "billing-export", "api", "users", "acme-stock", "acme-productcatalog"} {
		names.add(&Member{Source: Source{Name: name}})
	}
	names.shorten()
	for _, c := range []struct {
		url, aim, want string
		public         bool
	}{
		{url: "http://cartservice:7070/a", want: "cart-service"},
		{url: "http://billing.shop.svc.cluster.local/a", want: "billing"},
		{url: "\x00/a", aim: "BILLING_EXPORT_URL getenv", want: "billing-export"},
		{url: "\x00/a", aim: "API_URL http://user-svc:80/v1", want: "users"},
		{url: "\x00/a", aim: "API_BASE_URL"},
		{url: "http://stock/a", want: "acme-stock"},
		{url: "\x00/a", aim: "productCatalogAddr", want: "acme-productcatalog"},
		{url: "http://10.0.0.7/a"},
		{url: "http://billing.prod:8080/a", want: "billing"},
		{url: "https://billing.acme.com/a", want: "billing", public: true},
		{url: "https://billing.com/a", public: true},
		{url: "\x00/a", aim: "USERS_URL https://api.example.com", public: true},
	} {
		var got []string
		b := baseOf(c.url, c.aim)
		for _, m := range names.in(b.words) {
			got = append(got, m.Name)
		}
		if !slices.Equal(got, slices.DeleteFunc([]string{c.want}, func(name string) bool { return name == "" })) || b.public != c.public {
			t.Errorf("%q with %q: got %q, public %t", c.url, c.aim, got, b.public)
		}
	}
}
