import { Body, Controller, Delete, Get, Module, Param, Patch, Post, Query, Req, Res } from '@nestjs/common';
import {
  AddedPerson,
  ApiKey,
  CliCode,
  CliExchange,
  CliLogin,
  CreatedKey,
  Done,
  Identity,
  NewKey,
  NewPerson,
  Person,
  PersonEdit,
  ProviderStart,
  Redirect,
  SignIn,
  SignInLink,
  SignInOptions,
} from '@pxchat/contracts';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { done } from '../http/done';
import { type Caller, Endpoint, Who } from '../http/endpoint';
import { KeysService } from './keys.service';
import { PeopleService } from './people.service';
import { ProviderService } from './provider/provider.service';
import { identityOf, SessionsService } from './sessions.service';

@Controller('api')
class SessionsController {
  constructor(
    private readonly sessions: SessionsService,
    private readonly provider: ProviderService,
  ) {}

  @Get('me')
  @Endpoint('viewer', 'Who the credential stands for', Identity)
  me(@Who() caller: Caller): Identity {
    return identityOf(caller);
  }

  @Get('sign-in')
  @Endpoint('public', 'The OpenID Connect provider, if there is one', SignInOptions)
  options(@Req() request: FastifyRequest): SignInOptions {
    return this.provider.options(request);
  }

  @Post('sign-in-links')
  @Endpoint('viewer', 'Make a one-time link that signs a browser in as the caller', SignInLink, { status: 201 })
  link(@Who() caller: Caller, @Req() request: FastifyRequest): Promise<SignInLink> {
    return this.sessions.ownLink(caller, request);
  }

  @Post('session')
  @Endpoint('public', 'Trade a sign-in link or an API key for a session cookie', Identity)
  signIn(@Body({ schema: SignIn }) body: SignIn, @Res({ passthrough: true }) reply: FastifyReply): Promise<Identity> {
    return this.sessions.signIn(body.token, reply);
  }

  @Delete('session')
  @Endpoint('viewer', 'Sign out', Done)
  signOut(@Res({ passthrough: true }) reply: FastifyReply): Promise<Done> {
    return done(this.sessions.signOut(reply));
  }

  @Get('oidc/start')
  @Endpoint('public', 'Send a browser to the provider', Redirect, { status: 302 })
  start(
    @Query({ schema: ProviderStart }) query: ProviderStart,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Redirect> {
    return this.provider.start(query.returnTo, reply);
  }

  @Get('oidc/callback')
  @Endpoint('public', 'Where the provider sends the browser back', Redirect, { status: 302 })
  callback(@Res({ passthrough: true }) reply: FastifyReply): Promise<Redirect> {
    return this.provider.finish(reply);
  }
}

@Controller('api')
class KeysController {
  constructor(private readonly keys: KeysService) {}

  @Get('keys')
  @Endpoint('viewer', 'List your API keys; an admin gets all', ApiKey.array())
  list(@Who() caller: Caller): Promise<ApiKey[]> {
    return this.keys.list(caller);
  }

  @Post('keys')
  @Endpoint('viewer', 'Create an API key, with at most your own role', CreatedKey, { status: 201 })
  create(@Who() caller: Caller, @Body({ schema: NewKey }) body: NewKey): Promise<CreatedKey> {
    return this.keys.create(caller, body);
  }

  @Delete('keys/:id')
  @Endpoint('viewer', 'Revoke an API key, with its links and sessions', ApiKey)
  revoke(@Who() caller: Caller, @Param('id') id: string): Promise<ApiKey> {
    return this.keys.revoke(caller, id);
  }

  @Post('cli-logins')
  @Endpoint('viewer', 'Allow a command line to act as the caller', CliCode, { status: 201 })
  allowLogin(@Who() caller: Caller, @Body({ schema: CliLogin }) body: CliLogin): Promise<CliCode> {
    return this.keys.allowLogin(caller, body);
  }

  @Post('cli-logins/key')
  @Endpoint('public', 'Trade a login’s code and PKCE verifier for a personal key', CreatedKey, { status: 201 })
  finishLogin(@Body({ schema: CliExchange }) body: CliExchange): Promise<CreatedKey> {
    return this.keys.finishLogin(body);
  }
}

@Controller('api/people')
class PeopleController {
  constructor(private readonly people: PeopleService) {}

  @Get()
  @Endpoint('admin', 'List people', Person.array())
  list(): Promise<Person[]> {
    return this.people.list();
  }

  @Post()
  @Endpoint('admin', 'Add a person, with a one-time sign-in link', AddedPerson, { status: 201 })
  add(
    @Who() caller: Caller,
    @Body({ schema: NewPerson }) body: NewPerson,
    @Req() request: FastifyRequest,
  ): Promise<AddedPerson> {
    return this.people.add(caller, body, request);
  }

  @Patch(':id')
  @Endpoint('admin', 'Change, deactivate or reactivate a person', Person)
  edit(
    @Who() caller: Caller,
    @Param('id') id: string,
    @Body({ schema: PersonEdit }) body: PersonEdit,
  ): Promise<Person> {
    return this.people.edit(caller, id, body);
  }

  @Post(':id/sign-in-links')
  @Endpoint('admin', 'Make a one-time sign-in link for a person', SignInLink, { status: 201 })
  invite(@Who() caller: Caller, @Param('id') id: string, @Req() request: FastifyRequest): Promise<SignInLink> {
    return this.people.invite(caller, id, request);
  }
}

@Module({
  controllers: [SessionsController, KeysController, PeopleController],
  providers: [SessionsService, ProviderService, KeysService, PeopleService],
})
export class AccessModule {}
