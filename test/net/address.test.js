import fc from 'fast-check';
import { expect, test } from 'vitest';
import { classifyAddress } from '../../src/net/address.js';

const KINDS = {
  public: '8.8.8.8 172.32.0.1 100.128.0.1 2606:4700::1 ::ffff:8.8.8.8 64:ff9b::808:808 2002:808:808::1',
  loopback: '127.0.0.1 127.255.0.9 ::1 [::1] ::ffff:127.0.0.1 ::ffff:7f00:1',
  private: '10.0.0.1 172.31.255.255 192.168.1.1 fd12::1 fec0::1 ::ffff:10.0.0.1 64:ff9b:1::808:808',
  shared: '100.64.0.1',
  'link-local': '169.254.1.1 fe80::1 fe80::1%eth0 febf::1 2002:a9fe:101::',
  metadata: `169.254.169.254 100.100.100.200 168.63.129.16 fd00:ec2::254 ::ffff:a9fe:a9fe ::a9fe:a9fe
    64:ff9b::a9fe:a9fe 2002:a9fe:a9fe:: 2001:0:808:808::5601:5601`,
  multicast: '224.0.0.1 ff02::1',
  documentation: '192.0.2.1 198.51.100.1 203.0.113.1 2001:db8::1',
  unspecified: '0.0.0.0 :: ::ffff:0.0.0.0',
  reserved: `0.1.2.3 198.18.0.1 255.255.255.255 100::1 ::7f00:1 ::127.0.0.1 64:ff9b::7f00:1 2002:7f00:1:: 2002:a00:1::
    2001:0:808:808::80ff:fffe nonsense`,
};

test.each(Object.entries(KINDS).flatMap(([kind, list]) => list.split(/\s+/).map((address) => [address, kind])))(
  '%s is %s',
  (address, kind) => expect(classifyAddress(address)).toBe(kind),
);

test('no IPv6 spelling makes an IPv4 address public', () => {
  fc.assert(
    fc.property(fc.ipV4(), fc.constantFrom('::ffff:', '::', '64:ff9b::'), (address, prefix) => {
      expect(classifyAddress(prefix + address) === 'public').toBe(classifyAddress(address) === 'public');
    }),
  );
});
